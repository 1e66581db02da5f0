-- For the approval page. They hold only what was put to a person, so an allowed lease writes to neither.
CREATE INDEX actions_asked ON actions (org_id, operation, id) WHERE decision = 'ask';
CREATE INDEX actions_asked_succeeded ON actions (org_id, coalesce(identity, digest))
  WHERE decision = 'ask' AND state = 'succeeded';
