CREATE TABLE "feeds" (
    "id" TEXT NOT NULL,
    "revision" INTEGER NOT NULL DEFAULT 0,
    "checkpoint" TEXT,
    "done" INTEGER NOT NULL DEFAULT 0,
    "total" INTEGER,
    "started_at" TIMESTAMPTZ(3),
    "synced_at" TIMESTAMPTZ(3),
    "due_at" TIMESTAMPTZ(3) NOT NULL,
    "error" TEXT,
    "problems" TEXT[] DEFAULT ARRAY[]::TEXT[],

    CONSTRAINT "feeds_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "public_advisories" (
    "source" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "modified" TEXT NOT NULL,
    "body" TEXT,
    "flawed" BOOLEAN NOT NULL,
    "revision" INTEGER NOT NULL,

    CONSTRAINT "public_advisories_pkey" PRIMARY KEY ("source","id","key")
);

CREATE TABLE "signals" (
    "source" TEXT NOT NULL,
    "cve" TEXT NOT NULL,
    "value" DOUBLE PRECISION NOT NULL,
    "revision" INTEGER NOT NULL,

    CONSTRAINT "signals_pkey" PRIMARY KEY ("cve","source")
);

CREATE TABLE "watchers" (
    "org_id" TEXT NOT NULL,
    "due_at" TIMESTAMPTZ(3),
    "feeds" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "seen" JSONB NOT NULL DEFAULT '{}',

    CONSTRAINT "watchers_pkey" PRIMARY KEY ("org_id")
);

CREATE TABLE "watch_settings" (
    "org_id" TEXT NOT NULL,
    "stale_after_days" INTEGER NOT NULL,
    "at_once_from" TEXT NOT NULL,

    CONSTRAINT "watch_settings_pkey" PRIMARY KEY ("org_id")
);

CREATE TABLE "analysts" (
    "org_id" TEXT NOT NULL,
    "provider" TEXT NOT NULL,
    "url" TEXT NOT NULL,
    "model" TEXT NOT NULL,
    "sealed" TEXT NOT NULL,
    "daily_calls" INTEGER NOT NULL,
    "day" TEXT NOT NULL DEFAULT '',
    "calls" INTEGER NOT NULL DEFAULT 0,
    "error" TEXT,
    "rest_until" TIMESTAMPTZ(3),

    CONSTRAINT "analysts_pkey" PRIMARY KEY ("org_id")
);

CREATE TABLE "sources" (
    "org_id" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "sealed_url" TEXT,
    "ecosystems" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "synced_at" TIMESTAMPTZ(3),
    "due_at" TIMESTAMPTZ(3),
    "error" TEXT,
    "problems" TEXT[] DEFAULT ARRAY[]::TEXT[],

    CONSTRAINT "sources_pkey" PRIMARY KEY ("org_id","id")
);

CREATE TABLE "private_advisories" (
    "org_id" TEXT NOT NULL,
    "source" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "modified" TEXT NOT NULL,
    "body" TEXT,
    "flawed" BOOLEAN NOT NULL,
    "revision" INTEGER NOT NULL,

    CONSTRAINT "private_advisories_pkey" PRIMARY KEY ("org_id","source","id","key")
);

CREATE TABLE "news_items" (
    "org_id" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "source_id" TEXT NOT NULL,
    "title" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "url" TEXT,
    "published_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "news_items_pkey" PRIMARY KEY ("org_id","id")
);

CREATE TABLE "systems" (
    "org_id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "owner" TEXT,
    "environment" TEXT NOT NULL,
    "exposure" TEXT NOT NULL,
    "criticality" TEXT NOT NULL,
    "resource" TEXT,
    "updated_at" TIMESTAMPTZ(3),
    "stale" BOOLEAN NOT NULL DEFAULT false,
    "subscribed" TEXT,

    CONSTRAINT "systems_pkey" PRIMARY KEY ("org_id","name")
);

CREATE TABLE "inventory_files" (
    "org_id" TEXT NOT NULL,
    "system" TEXT NOT NULL,
    "path" TEXT NOT NULL,
    "format" TEXT NOT NULL,
    "components" INTEGER NOT NULL,
    "ecosystems" TEXT[],
    "unmatched" TEXT NOT NULL,
    "skipped" INTEGER NOT NULL,
    "includes" TEXT[],
    "updated_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "inventory_files_pkey" PRIMARY KEY ("org_id","system","path")
);

CREATE TABLE "inventory_components" (
    "org_id" TEXT NOT NULL,
    "system" TEXT NOT NULL,
    "path" TEXT NOT NULL,
    "digest" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "body" TEXT NOT NULL,

    CONSTRAINT "inventory_components_pkey" PRIMARY KEY ("org_id","system","path","digest")
);

CREATE TABLE "uploads" (
    "org_id" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "system" TEXT,
    "path" TEXT NOT NULL,
    "size" INTEGER NOT NULL,
    "received" INTEGER NOT NULL,
    "state" TEXT NOT NULL,
    "done" INTEGER NOT NULL DEFAULT 0,
    "tries" INTEGER NOT NULL DEFAULT 0,
    "error" TEXT,
    "created_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "uploads_pkey" PRIMARY KEY ("org_id","id")
);

CREATE TABLE "upload_parts" (
    "org_id" TEXT NOT NULL,
    "upload_id" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "secret_bytes" BYTEA NOT NULL,

    CONSTRAINT "upload_parts_pkey" PRIMARY KEY ("org_id","upload_id","position")
);

CREATE TABLE "touches" (
    "org_id" TEXT NOT NULL,
    "system" TEXT NOT NULL,
    "key" TEXT NOT NULL,

    CONSTRAINT "touches_pkey" PRIMARY KEY ("org_id","system","key")
);

CREATE TABLE "findings" (
    "org_id" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "system" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "ids" TEXT[],
    "cves" TEXT[],
    "title" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "severity" TEXT NOT NULL,
    "applicability" TEXT NOT NULL,
    "rank" INTEGER NOT NULL,
    "details" TEXT NOT NULL,
    "state" TEXT NOT NULL,
    "gone" BOOLEAN NOT NULL,
    "reason" TEXT,
    "suppressed_until" TIMESTAMPTZ(3),
    "analysis" TEXT,
    "told" TEXT[],
    "alert_at" TIMESTAMPTZ(3),
    "created_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "findings_pkey" PRIMARY KEY ("org_id","id")
);

CREATE TABLE "finding_events" (
    "org_id" TEXT NOT NULL,
    "finding_id" TEXT NOT NULL,
    "seq" BIGSERIAL NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,
    "text" TEXT NOT NULL,
    "by" TEXT,

    CONSTRAINT "finding_events_pkey" PRIMARY KEY ("org_id","finding_id","seq")
);

CREATE TABLE "finding_tasks" (
    "org_id" TEXT NOT NULL,
    "finding_id" TEXT NOT NULL,
    "task_id" TEXT NOT NULL,
    "kind" TEXT NOT NULL,

    CONSTRAINT "finding_tasks_pkey" PRIMARY KEY ("org_id","finding_id","task_id")
);

CREATE INDEX "public_advisories_key_idx" ON "public_advisories"("key");

CREATE INDEX "public_advisories_source_revision_idx" ON "public_advisories"("source", "revision");

CREATE INDEX "private_advisories_org_id_key_idx" ON "private_advisories"("org_id", "key");

CREATE INDEX "inventory_components_org_id_system_key_idx" ON "inventory_components"("org_id", "system", "key");

CREATE INDEX "inventory_components_org_id_key_idx" ON "inventory_components"("org_id", "key");

CREATE INDEX "uploads_org_id_state_idx" ON "uploads"("org_id", "state");

CREATE INDEX "findings_org_id_system_key_idx" ON "findings"("org_id", "system", "key");

CREATE INDEX "findings_org_id_state_rank_id_idx" ON "findings"("org_id", "state", "rank", "id");

CREATE INDEX "findings_org_id_alert_at_idx" ON "findings"("org_id", "alert_at");
SELECT isolate('watch_settings');
SELECT isolate('analysts');
SELECT isolate('sources');
SELECT isolate('private_advisories');
SELECT isolate('news_items');
SELECT isolate('systems');
SELECT isolate('inventory_files');
SELECT isolate('inventory_components');
SELECT isolate('uploads');
SELECT isolate('upload_parts');
SELECT isolate('touches');
SELECT isolate('findings');
SELECT isolate('finding_events');
SELECT isolate('finding_tasks');
