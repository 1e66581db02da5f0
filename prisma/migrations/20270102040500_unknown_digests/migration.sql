-- An unknown write still blocks an equal one after the policy has changed or dropped the operation's identity.
CREATE INDEX actions_unknown_digest ON actions (org_id, digest) WHERE state = 'unknown';
