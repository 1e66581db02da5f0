CREATE TABLE "restore_holds" (
    "org_id" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "role" "Role",
    "groups" TEXT[],

    CONSTRAINT "restore_holds_pkey" PRIMARY KEY ("org_id","kind","id")
);
SELECT isolate('restore_holds');
