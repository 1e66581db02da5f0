CREATE TABLE "probes" (
    "org_id" TEXT NOT NULL,
    "action_id" TEXT NOT NULL,
    "tries" INTEGER NOT NULL,
    "last_at" TIMESTAMPTZ(3),
    "last_result" TEXT,
    "next_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "probes_pkey" PRIMARY KEY ("org_id","action_id")
);

CREATE TABLE "probe_credentials" (
    "org_id" TEXT NOT NULL,
    "origin" TEXT NOT NULL,
    "header" TEXT NOT NULL,
    "sealed" TEXT NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "probe_credentials_pkey" PRIMARY KEY ("org_id","origin")
);
SELECT isolate('probes');
SELECT isolate('probe_credentials');
