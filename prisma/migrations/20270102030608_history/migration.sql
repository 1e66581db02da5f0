CREATE TABLE "checkpoints" (
    "org_id" TEXT NOT NULL,
    "seq" BIGINT NOT NULL,
    "hash" TEXT NOT NULL,
    "signed_at" TIMESTAMPTZ(3) NOT NULL,
    "signature" TEXT NOT NULL,

    CONSTRAINT "checkpoints_pkey" PRIMARY KEY ("org_id","seq")
);

CREATE TABLE "checked_chains" (
    "org_id" TEXT NOT NULL,
    "seq" BIGINT NOT NULL,
    "fault" TEXT,

    CONSTRAINT "checked_chains_pkey" PRIMARY KEY ("org_id")
);
SELECT isolate('checkpoints');
