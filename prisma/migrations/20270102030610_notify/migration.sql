CREATE TABLE "outboxes" (
    "org_id" TEXT NOT NULL,
    "seq" BIGINT NOT NULL,
    "due_at" TIMESTAMPTZ(3),

    CONSTRAINT "outboxes_pkey" PRIMARY KEY ("org_id")
);

CREATE TABLE "channels" (
    "org_id" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "target" TEXT NOT NULL,
    "sealed" TEXT NOT NULL,
    "topics" TEXT[],
    "user_id" TEXT,
    "fingerprint" TEXT,
    "session_id" TEXT,
    "disabled_reason" TEXT,
    "resume_at" TIMESTAMPTZ(3),
    "created_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "channels_pkey" PRIMARY KEY ("org_id","id")
);

CREATE TABLE "deliveries" (
    "org_id" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "channel_id" TEXT NOT NULL,
    "topic" TEXT NOT NULL,
    "source" TEXT NOT NULL,
    "title" TEXT NOT NULL,
    "message" TEXT NOT NULL,
    "grouped" INTEGER,
    "state" TEXT NOT NULL,
    "attempts" JSONB NOT NULL,
    "due_at" TIMESTAMPTZ(3),
    "created_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "deliveries_pkey" PRIMARY KEY ("org_id","id")
);

CREATE TABLE "reminders" (
    "org_id" TEXT NOT NULL,
    "action_id" TEXT NOT NULL,
    "notice" TEXT NOT NULL,
    "due_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "reminders_pkey" PRIMARY KEY ("org_id","action_id")
);

CREATE INDEX "deliveries_org_id_channel_id_id_idx" ON "deliveries"("org_id", "channel_id", "id");

CREATE INDEX "deliveries_org_id_state_id_idx" ON "deliveries"("org_id", "state", "id");

CREATE INDEX "deliveries_org_id_due_at_idx" ON "deliveries"("org_id", "due_at");

CREATE INDEX "reminders_org_id_due_at_idx" ON "reminders"("org_id", "due_at");

ALTER TABLE "deliveries" ADD CONSTRAINT "deliveries_org_id_channel_id_fkey" FOREIGN KEY ("org_id", "channel_id") REFERENCES "channels"("org_id", "id") ON DELETE CASCADE ON UPDATE CASCADE;
SELECT isolate('channels');
SELECT isolate('deliveries');
SELECT isolate('reminders');
