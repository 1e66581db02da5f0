-- For the approval page's warning. A row enters it when it is settled, so taking a lease writes nothing here.
DROP INDEX actions_asked_succeeded;
CREATE INDEX actions_written ON actions (org_id, coalesce(identity, digest), ended_at)
  WHERE write AND state = 'succeeded';
