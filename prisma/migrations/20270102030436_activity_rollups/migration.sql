CREATE TABLE "rollups" (
    "org_id" TEXT NOT NULL,
    "span" TEXT NOT NULL,
    "measure" TEXT NOT NULL,
    "starts_at" TIMESTAMPTZ(3) NOT NULL,
    "key" TEXT NOT NULL,
    "value" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "rollups_pkey" PRIMARY KEY ("org_id","span","measure","starts_at","key")
);

CREATE TABLE "rollup_cursors" (
    "org_id" TEXT NOT NULL,
    "seq" BIGINT NOT NULL,
    "time" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "rollup_cursors_pkey" PRIMARY KEY ("org_id")
);
SELECT isolate('rollups');
SELECT isolate('rollup_cursors');

-- What needs a person's attention is rare, so these stay small and cost the lease path no write.
CREATE INDEX actions_contradicted ON actions (org_id, id) WHERE contradicted;
CREATE INDEX families_paused ON families (org_id, paused_at) WHERE paused_at IS NOT NULL;
