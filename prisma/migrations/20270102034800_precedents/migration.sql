-- For the approval page. Taking an allowed lease writes to none of these.
CREATE INDEX actions_asked ON actions (org_id, operation, id) WHERE decision = 'ask';
-- One index on coalesce(identity, digest) would not do: under row-level security, Postgres will not search by it.
CREATE INDEX actions_written_identity ON actions (org_id, identity, ended_at)
  WHERE write AND state = 'succeeded' AND identity IS NOT NULL;
CREATE INDEX actions_written_digest ON actions (org_id, digest, ended_at)
  WHERE write AND state = 'succeeded' AND identity IS NULL;
