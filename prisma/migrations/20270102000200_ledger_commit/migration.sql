-- Writes one group of an organization's commands in one round trip, if its head is still (from_seq, from_hash).
-- Answers 'committed', 'moved', or 'known-key' when an idempotency key that was taken to be new exists.
CREATE FUNCTION ledger_commit(
  org text, from_seq bigint, from_hash text, head json, notice text,
  new_events json, new_keys json, new_actions json,
  changed_actions json, changed_tasks json, changed_counters json,
  -- The tables that change seldom: [{"name", "ids", "rows"}]. An id without a row is deleted.
  others json
) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
  other record;
  violated text;
BEGIN
  PERFORM set_config('leasegate.org', org, true);
  UPDATE heads SET seq = h.seq, hash = h.hash, time = h.time, due_at = h.due_at, unknowns = h.unknowns
  FROM json_populate_record(NULL::heads, head) h
  WHERE heads.org_id = org AND heads.seq = from_seq AND heads.hash = from_hash;
  IF NOT FOUND THEN RETURN 'moved'; END IF;

  IF new_keys IS NOT NULL THEN
    INSERT INTO idempotency_keys SELECT * FROM json_populate_recordset(NULL::idempotency_keys, new_keys);
  END IF;
  INSERT INTO events SELECT * FROM json_populate_recordset(NULL::events, new_events);
  IF new_actions IS NOT NULL THEN
    INSERT INTO actions SELECT * FROM json_populate_recordset(NULL::actions, new_actions);
  END IF;
  IF changed_actions IS NOT NULL THEN
    INSERT INTO actions SELECT * FROM json_populate_recordset(NULL::actions, changed_actions)
    ON CONFLICT (org_id, id) DO UPDATE SET
      state = excluded.state, code = excluded.code, rule = excluded.rule, message = excluded.message,
      identity = excluded.identity, write = excluded.write, external = excluded.external, attempt = excluded.attempt,
      key_id = excluded.key_id, requirements = excluded.requirements, cost = excluded.cost, charged = excluded.charged,
      counters = excluded.counters, redeemed_attempt = excluded.redeemed_attempt,
      outcome_source = excluded.outcome_source, contradicted = excluded.contradicted, event_seqs = excluded.event_seqs,
      leased_at = excluded.leased_at, due_at = excluded.due_at, ended_at = excluded.ended_at;
  END IF;
  IF changed_tasks IS NOT NULL THEN
    INSERT INTO tasks SELECT * FROM json_populate_recordset(NULL::tasks, changed_tasks)
    ON CONFLICT (org_id, id) DO UPDATE SET
      state = excluded.state, calls = excluded.calls, in_flight = excluded.in_flight, cost = excluded.cost,
      reserved = excluded.reserved, open = excluded.open, ended_at = excluded.ended_at;
  END IF;
  IF changed_counters IS NOT NULL THEN
    INSERT INTO counters SELECT * FROM json_populate_recordset(NULL::counters, changed_counters)
    ON CONFLICT (org_id, id) DO UPDATE SET buckets = excluded.buckets;
  END IF;
  FOR other IN SELECT * FROM json_to_recordset(others) AS (name text, ids text[], rows json) LOOP
    EXECUTE format('DELETE FROM %I WHERE org_id = $1 AND id = ANY ($2)', other.name) USING org, other.ids;
    EXECUTE format('INSERT INTO %1$I SELECT * FROM json_populate_recordset(NULL::%1$I, $1)', other.name) USING other.rows;
  END LOOP;

  IF notice IS NOT NULL THEN PERFORM pg_notify('ledger', notice); END IF;
  RETURN 'committed';
EXCEPTION WHEN unique_violation THEN
  GET STACKED DIAGNOSTICS violated = TABLE_NAME;
  IF violated = 'idempotency_keys' THEN RETURN 'known-key'; END IF;
  RAISE;
END $$;
