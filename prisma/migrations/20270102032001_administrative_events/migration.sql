-- Finds the few administrative events among millions of actions. Leases and tasks add nothing to it.
CREATE INDEX events_administrative ON events (org_id, seq) WHERE type NOT LIKE 'action.%' AND type NOT LIKE 'task.%';
