CREATE TABLE "gaps" (
    "org_id" TEXT NOT NULL,
    "previous_seq" BIGINT NOT NULL,
    "previous_hash" TEXT NOT NULL,
    "seq" BIGINT NOT NULL,
    "hash" TEXT NOT NULL,
    "time" TIMESTAMPTZ(3) NOT NULL,
    "signed_at" TIMESTAMPTZ(3) NOT NULL,
    "signature" TEXT NOT NULL,

    CONSTRAINT "gaps_pkey" PRIMARY KEY ("org_id","seq")
);
CREATE UNIQUE INDEX "gaps_org_id_previous_seq_key" ON "gaps"("org_id", "previous_seq");
SELECT isolate('gaps');
