ALTER TABLE "keys" ADD COLUMN     "task_id" TEXT;

ALTER TABLE "org_states" ADD COLUMN     "catalogue_version" INTEGER;

CREATE TABLE "upstreams" (
    "org_id" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "url" TEXT,
    "auth" TEXT,
    "header" TEXT,
    "sealed" TEXT,
    "timeout_seconds" INTEGER NOT NULL,
    "generation" TEXT NOT NULL,
    "routes" JSONB NOT NULL DEFAULT '[]',
    "pass_headers" TEXT[],
    "epoch" INTEGER NOT NULL DEFAULT 0,
    "quarantined" BOOLEAN NOT NULL DEFAULT false,
    "capabilities" TEXT[],
    "listed_at" TIMESTAMPTZ(3),
    "fault" TEXT,
    "sealed_sign_in" TEXT,
    "created_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "upstreams_pkey" PRIMARY KEY ("org_id","kind","name")
);

CREATE TABLE "mcp_items" (
    "org_id" TEXT NOT NULL,
    "server" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "state" TEXT NOT NULL,
    "seen" TEXT NOT NULL,
    "pinned" TEXT,
    "effect" TEXT,
    "marks" TEXT[],
    "errors_mean_failed" BOOLEAN NOT NULL DEFAULT false,
    "reviewed_by" TEXT,
    "reviewed_at" TIMESTAMPTZ(3),

    CONSTRAINT "mcp_items_pkey" PRIMARY KEY ("org_id","server","name")
);
SELECT isolate('upstreams');
SELECT isolate('mcp_items');
