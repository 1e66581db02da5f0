-- For the approval page's warning. A write enters one of these when it succeeds, so taking a lease writes to neither.
-- One index on coalesce(identity, digest) would not do: under row-level security, Postgres will not search by it.
DROP INDEX actions_asked_succeeded;
CREATE INDEX actions_written_identity ON actions (org_id, identity, ended_at)
  WHERE write AND state = 'succeeded' AND identity IS NOT NULL;
CREATE INDEX actions_written_digest ON actions (org_id, digest, ended_at)
  WHERE write AND state = 'succeeded' AND identity IS NULL;
