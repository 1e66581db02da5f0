CREATE TABLE "machines" (
    "org_id" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "user_id" TEXT NOT NULL,
    "email" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "platform" TEXT NOT NULL,
    "hosts" TEXT[],
    "rules_version" INTEGER,
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "synced_at" TIMESTAMPTZ(3),
    "fired_at" TIMESTAMPTZ(3),

    CONSTRAINT "machines_pkey" PRIMARY KEY ("org_id","id")
);

CREATE TABLE "hook_decisions" (
    "org_id" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "machine_id" TEXT NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,
    "host" TEXT NOT NULL,
    "tool" TEXT NOT NULL,
    "verdict" TEXT NOT NULL,
    "ruled" BOOLEAN NOT NULL,
    "rule" TEXT,
    "subject" TEXT,
    "project" TEXT,
    "session" TEXT,
    "note" TEXT,
    "action_id" TEXT,

    CONSTRAINT "hook_decisions_pkey" PRIMARY KEY ("org_id","id")
);

CREATE INDEX "hook_decisions_org_id_ruled_id_idx" ON "hook_decisions"("org_id", "ruled", "id");

CREATE INDEX "hook_decisions_org_id_machine_id_ruled_id_idx" ON "hook_decisions"("org_id", "machine_id", "ruled", "id");
SELECT isolate('machines');
SELECT isolate('hook_decisions');
