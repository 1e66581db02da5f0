CREATE TABLE "replays" (
    "org_id" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "source" TEXT NOT NULL,
    "policy_version" INTEGER NOT NULL,
    "author" TEXT NOT NULL,
    "after_seq" BIGINT NOT NULL,
    "reached_seq" BIGINT NOT NULL,
    "until_seq" BIGINT,
    "report" JSONB NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "replays_pkey" PRIMARY KEY ("org_id","id")
);

CREATE TABLE "observed_operations" (
    "org_id" TEXT NOT NULL,
    "agent" TEXT NOT NULL,
    "operation" TEXT NOT NULL,
    "allowed" DOUBLE PRECISION NOT NULL,
    "asked" DOUBLE PRECISION NOT NULL,
    "denied" DOUBLE PRECISION NOT NULL,
    "least_resource" TEXT NOT NULL,
    "most_resource" TEXT NOT NULL,
    "last_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "observed_operations_pkey" PRIMARY KEY ("org_id","agent","operation")
);

CREATE TABLE "observations" (
    "org_id" TEXT NOT NULL,
    "agent" TEXT NOT NULL,
    "operation" TEXT NOT NULL,
    "slot" INTEGER NOT NULL,
    "resource" TEXT,
    "args" TEXT,
    "decision" TEXT NOT NULL,
    "code" TEXT,
    "rule" TEXT,
    "created_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "observations_pkey" PRIMARY KEY ("org_id","agent","operation","slot")
);
SELECT isolate('replays');
SELECT isolate('observed_operations');
SELECT isolate('observations');
