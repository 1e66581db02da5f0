CREATE TYPE "Role" AS ENUM ('owner', 'admin', 'approver', 'developer', 'viewer');

CREATE TABLE "orgs" (
    "id" TEXT NOT NULL,
    "slug" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "orgs_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "users" (
    "id" TEXT NOT NULL,
    "email" TEXT NOT NULL,
    "email_verified" TIMESTAMPTZ(3),
    "name" TEXT,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "users_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "memberships" (
    "org_id" TEXT NOT NULL,
    "user_id" TEXT NOT NULL,
    "role" "Role" NOT NULL,
    "groups" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "memberships_pkey" PRIMARY KEY ("org_id","user_id")
);

CREATE TABLE "heads" (
    "org_id" TEXT NOT NULL,
    "seq" BIGINT NOT NULL,
    "hash" TEXT NOT NULL,
    "time" TIMESTAMPTZ(3) NOT NULL,
    "due_at" TIMESTAMPTZ(3),
    "unknowns" INTEGER NOT NULL,

    CONSTRAINT "heads_pkey" PRIMARY KEY ("org_id")
);

CREATE TABLE "events" (
    "org_id" TEXT NOT NULL,
    "seq" BIGINT NOT NULL,
    "version" SMALLINT NOT NULL,
    "time" TIMESTAMPTZ(3) NOT NULL,
    "type" TEXT NOT NULL,
    "salt" TEXT,
    "body" TEXT,
    "body_hash" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "touched" JSON,

    CONSTRAINT "events_pkey" PRIMARY KEY ("org_id","seq")
);

CREATE TABLE "org_states" (
    "org_id" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "paused_at" TIMESTAMPTZ(3),
    "policy_version" INTEGER NOT NULL,
    "signing_key_id" TEXT NOT NULL,
    "settings" JSONB NOT NULL,
    "blocks" JSONB NOT NULL,

    CONSTRAINT "org_states_pkey" PRIMARY KEY ("org_id","id")
);

CREATE TABLE "signing_keys" (
    "org_id" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "x" TEXT NOT NULL,
    "sealed" TEXT NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "signing_keys_pkey" PRIMARY KEY ("org_id","id")
);

CREATE TABLE "policy_versions" (
    "org_id" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "source" TEXT NOT NULL,
    "signature" TEXT,
    "note" TEXT,
    "author" JSONB NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "policy_versions_pkey" PRIMARY KEY ("org_id","id")
);

CREATE TABLE "registrations" (
    "org_id" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "definition" TEXT NOT NULL,

    CONSTRAINT "registrations_pkey" PRIMARY KEY ("org_id","id")
);

CREATE TABLE "agents" (
    "org_id" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "state" TEXT NOT NULL,
    "grants" JSONB NOT NULL,
    "recipients" TEXT[],
    "delegates_to" TEXT[],
    "owner" TEXT,
    "trust" TEXT NOT NULL,
    "labels" JSONB NOT NULL,
    "standing_task_id" TEXT NOT NULL,
    "open" INTEGER NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "agents_pkey" PRIMARY KEY ("org_id","id")
);

CREATE TABLE "keys" (
    "org_id" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "agent" TEXT,
    "user_id" TEXT,
    "scopes" TEXT[],
    "hash" TEXT NOT NULL,
    "hint" TEXT NOT NULL,
    "previous_hash" TEXT,
    "overlap_ends_at" TIMESTAMPTZ(3),
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "rotated_at" TIMESTAMPTZ(3),
    "revoked_at" TIMESTAMPTZ(3),

    CONSTRAINT "keys_pkey" PRIMARY KEY ("org_id","id")
);

CREATE TABLE "families" (
    "org_id" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "marks" TEXT[],
    "marked_by" JSONB NOT NULL,
    "refusals" INTEGER NOT NULL,
    "first_refusal_at" TIMESTAMPTZ(3),
    "paused_at" TIMESTAMPTZ(3),

    CONSTRAINT "families_pkey" PRIMARY KEY ("org_id","id")
);

CREATE TABLE "tasks" (
    "org_id" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "path" TEXT[],
    "agents" TEXT[],
    "root_id" TEXT NOT NULL,
    "family_id" TEXT NOT NULL,
    "agent" TEXT NOT NULL,
    "key_id" TEXT,
    "token_hash" TEXT,
    "standing" BOOLEAN NOT NULL,
    "state" TEXT NOT NULL,
    "grants" JSONB NOT NULL,
    "recipients" TEXT[],
    "release_to" TEXT[],
    "budget" JSONB NOT NULL,
    "labels" JSONB NOT NULL,
    "purpose" TEXT,
    "requested_by" TEXT,
    "handoff_from" TEXT,
    "calls" DOUBLE PRECISION NOT NULL,
    "in_flight" INTEGER NOT NULL,
    "cost" DOUBLE PRECISION NOT NULL,
    "reserved" DOUBLE PRECISION NOT NULL,
    "open" INTEGER NOT NULL,
    "deadline_at" TIMESTAMPTZ(3),
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "ended_at" TIMESTAMPTZ(3),

    CONSTRAINT "tasks_pkey" PRIMARY KEY ("org_id","id")
);

CREATE TABLE "actions" (
    "org_id" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "task_id" TEXT NOT NULL,
    "agent" TEXT NOT NULL,
    "key_id" TEXT,
    "operation" TEXT NOT NULL,
    "resource" TEXT,
    "resource_version" TEXT,
    "digest" TEXT NOT NULL,
    "identity" TEXT,
    "write" BOOLEAN NOT NULL,
    "external" BOOLEAN,
    "idempotency_key" TEXT,
    "attempt" TEXT,
    "audience" TEXT,
    "relay" TEXT,
    "lease_seconds" INTEGER NOT NULL,
    "decision" TEXT NOT NULL,
    "state" TEXT NOT NULL,
    "code" TEXT,
    "rule" TEXT,
    "message" TEXT,
    "requirements" JSONB,
    "cost" DOUBLE PRECISION NOT NULL,
    "charged" DOUBLE PRECISION,
    "counters" JSONB,
    "redeemed_attempt" TEXT,
    "outcome_source" TEXT,
    "contradicted" BOOLEAN,
    "event_seqs" BIGINT[],
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "leased_at" TIMESTAMPTZ(3),
    "due_at" TIMESTAMPTZ(3),
    "ended_at" TIMESTAMPTZ(3),

    CONSTRAINT "actions_pkey" PRIMARY KEY ("org_id","id")
);

CREATE TABLE "held_effects" (
    "org_id" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "sealed" TEXT NOT NULL,

    CONSTRAINT "held_effects_pkey" PRIMARY KEY ("org_id","id")
);

CREATE TABLE "approvals" (
    "org_id" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "action_id" TEXT NOT NULL,
    "rule" TEXT NOT NULL,
    "user_id" TEXT NOT NULL,
    "email" TEXT NOT NULL,
    "digest" TEXT NOT NULL,
    "verdict" TEXT NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "approvals_pkey" PRIMARY KEY ("org_id","id")
);

CREATE TABLE "idempotency_keys" (
    "org_id" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "action_id" TEXT NOT NULL,

    CONSTRAINT "idempotency_keys_pkey" PRIMARY KEY ("org_id","id")
);

CREATE TABLE "counters" (
    "org_id" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "limit_id" TEXT NOT NULL,
    "scope" TEXT NOT NULL,
    "buckets" JSONB NOT NULL,

    CONSTRAINT "counters_pkey" PRIMARY KEY ("org_id","id")
);

CREATE UNIQUE INDEX "orgs_slug_key" ON "orgs"("slug");

CREATE UNIQUE INDEX "users_email_key" ON "users"("email");

CREATE INDEX "memberships_user_id_idx" ON "memberships"("user_id");

CREATE UNIQUE INDEX "policy_versions_org_id_version_key" ON "policy_versions"("org_id", "version");

CREATE INDEX "tasks_root_id_idx" ON "tasks"("root_id");

CREATE INDEX "actions_org_id_task_id_id_idx" ON "actions"("org_id", "task_id", "id");

CREATE INDEX "approvals_org_id_action_id_idx" ON "approvals"("org_id", "action_id");

ALTER TABLE "memberships" ADD CONSTRAINT "memberships_org_id_fkey" FOREIGN KEY ("org_id") REFERENCES "orgs"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "memberships" ADD CONSTRAINT "memberships_user_id_fkey" FOREIGN KEY ("user_id") REFERENCES "users"("id") ON DELETE CASCADE ON UPDATE CASCADE;
SELECT isolate('events');
SELECT isolate('org_states');
SELECT isolate('signing_keys');
SELECT isolate('policy_versions');
SELECT isolate('registrations');
SELECT isolate('agents');
SELECT isolate('keys');
SELECT isolate('families');
SELECT isolate('tasks');
SELECT isolate('actions');
SELECT isolate('held_effects');
SELECT isolate('approvals');
SELECT isolate('idempotency_keys');
SELECT isolate('counters');

-- What is open is small beside history, so each of these stays small.
CREATE INDEX actions_due ON actions (org_id, due_at) WHERE due_at IS NOT NULL;
CREATE INDEX actions_open ON actions (org_id, id) WHERE state IN ('pending', 'approved');
CREATE INDEX actions_unknown_digest ON actions (org_id, digest) WHERE state = 'unknown';
CREATE INDEX actions_unknown_identity ON actions (org_id, identity) WHERE state = 'unknown' AND identity IS NOT NULL;
CREATE INDEX actions_not_allowed ON actions (org_id, decision, id) WHERE decision <> 'allow';
CREATE INDEX tasks_active ON tasks (org_id, deadline_at) WHERE state = 'active';
CREATE INDEX tasks_handed_off ON tasks (org_id, family_id) WHERE family_id <> root_id;

-- Room on the page lets the counters be rewritten at each commit without touching an index. One commit may rewrite
-- every row of a page, so less than half is filled.
ALTER TABLE heads SET (fillfactor = 20);
ALTER TABLE tasks SET (fillfactor = 40);
ALTER TABLE counters SET (fillfactor = 40);

-- Postgres's default compression takes longer than all the rest of a lease with large arguments.
DO $$ BEGIN
  ALTER TABLE events ALTER body SET COMPRESSION lz4;
EXCEPTION WHEN feature_not_supported THEN NULL;
END $$;
