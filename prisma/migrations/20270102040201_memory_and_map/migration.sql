CREATE TABLE "settings_scans" (
    "org_id" TEXT NOT NULL,
    "repository" TEXT NOT NULL,
    "findings" JSONB NOT NULL,
    "scanned_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "settings_scans_pkey" PRIMARY KEY ("org_id","repository")
);

CREATE TABLE "memory_entries" (
    "org_id" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "marks" TEXT[],
    "writer" TEXT NOT NULL,
    "updated_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "memory_entries_pkey" PRIMARY KEY ("org_id","key")
);

CREATE TABLE "memory_versions" (
    "org_id" TEXT NOT NULL,
    "seq" BIGINT NOT NULL,
    "key" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "sealed" TEXT NOT NULL,
    "marks" TEXT[],
    "writer" TEXT NOT NULL,
    "family_id" TEXT,
    "action_id" TEXT,
    "restored_from" INTEGER,
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "erased_at" TIMESTAMPTZ(3),

    CONSTRAINT "memory_versions_pkey" PRIMARY KEY ("org_id","seq")
);

CREATE TABLE "memory_reads" (
    "org_id" TEXT NOT NULL,
    "version_seq" BIGINT NOT NULL,
    "family_id" TEXT NOT NULL,
    "seq" BIGINT NOT NULL,

    CONSTRAINT "memory_reads_pkey" PRIMARY KEY ("org_id","version_seq","family_id")
);

CREATE TABLE "memory_quarantines" (
    "org_id" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "from_version" INTEGER NOT NULL,
    "reason" TEXT,
    "by" TEXT NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "released_by" TEXT,
    "released_at" TIMESTAMPTZ(3),

    CONSTRAINT "memory_quarantines_pkey" PRIMARY KEY ("org_id","id")
);

CREATE TABLE "memory_holds" (
    "org_id" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "quarantine_id" TEXT NOT NULL,

    CONSTRAINT "memory_holds_pkey" PRIMARY KEY ("org_id","kind","name","quarantine_id")
);

CREATE INDEX "memory_versions_org_id_family_id_seq_idx" ON "memory_versions"("org_id", "family_id", "seq");

CREATE UNIQUE INDEX "memory_versions_org_id_key_version_key" ON "memory_versions"("org_id", "key", "version");

CREATE INDEX "memory_reads_org_id_family_id_seq_idx" ON "memory_reads"("org_id", "family_id", "seq");

CREATE INDEX "memory_holds_org_id_quarantine_id_idx" ON "memory_holds"("org_id", "quarantine_id");
SELECT isolate('settings_scans');
SELECT isolate('memory_entries');
SELECT isolate('memory_versions');
SELECT isolate('memory_reads');
SELECT isolate('memory_quarantines');
SELECT isolate('memory_holds');
