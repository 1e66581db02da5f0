CREATE TABLE "drift_operations" (
    "org_id" TEXT NOT NULL,
    "operation" TEXT NOT NULL,
    "settings" TEXT,

    CONSTRAINT "drift_operations_pkey" PRIMARY KEY ("org_id","operation")
);

CREATE TABLE "drift_baselines" (
    "org_id" TEXT NOT NULL,
    "operation" TEXT NOT NULL,
    "phase" TEXT NOT NULL,
    "generation" INTEGER NOT NULL,
    "calls" INTEGER NOT NULL,
    "summary" TEXT NOT NULL,
    "frozen_at" TIMESTAMPTZ(3),

    CONSTRAINT "drift_baselines_pkey" PRIMARY KEY ("org_id","operation","phase")
);

CREATE TABLE "drift_cases" (
    "org_id" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "operation" TEXT NOT NULL,
    "phase" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "class" TEXT NOT NULL,
    "detail" TEXT NOT NULL,
    "last_at" TIMESTAMPTZ(3) NOT NULL,
    "closed_at" TIMESTAMPTZ(3),

    CONSTRAINT "drift_cases_pkey" PRIMARY KEY ("org_id","id")
);

CREATE TABLE "drift_reviews" (
    "org_id" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "case_id" TEXT NOT NULL,
    "operation" TEXT NOT NULL,
    "phase" TEXT NOT NULL,
    "rule" TEXT NOT NULL,
    "decision" TEXT NOT NULL,
    "confidence" DOUBLE PRECISION NOT NULL,
    "confirmed" BOOLEAN NOT NULL,
    "note" TEXT NOT NULL,
    "by" TEXT NOT NULL,
    "receipt" TEXT NOT NULL,
    "created_at" TIMESTAMPTZ(3) NOT NULL,
    "retired_at" TIMESTAMPTZ(3),

    CONSTRAINT "drift_reviews_pkey" PRIMARY KEY ("org_id","id")
);

CREATE INDEX "drift_cases_org_id_operation_phase_closed_at_idx" ON "drift_cases"("org_id", "operation", "phase", "closed_at");

CREATE INDEX "drift_reviews_org_id_operation_idx" ON "drift_reviews"("org_id", "operation");
SELECT isolate('drift_operations');
SELECT isolate('drift_baselines');
SELECT isolate('drift_cases');
SELECT isolate('drift_reviews');
