-- Whether a row's organization is among `orgs`. If so it is made the transaction's own, for row-level security.
CREATE FUNCTION ledger_enter(org text, orgs text[]) RETURNS boolean LANGUAGE sql AS $$
  SELECT CASE WHEN org = current_setting('leasegate.org', true) THEN true
              WHEN org = ANY (orgs) THEN set_config('leasegate.org', org, true) IS NOT NULL END
$$;

-- Writes one group of commands for each of several organizations, in one round trip. A group is written if its head
-- is unlocked and still has `from_hash`. Answers with the organizations that were written, or with NULL, having written
-- nothing, when an idempotency key that was taken to be new exists.
CREATE FUNCTION ledger_commit(
  -- One line for each event, with its columns between tabs. As JSON, each body would be escaped and unescaped again.
  new_events text,
  new_heads jsonb, new_keys jsonb, new_actions jsonb, new_tasks jsonb, changed_actions jsonb,
  -- [{"org_id", "changes": {id: [state, calls, in_flight, cost, reserved, open, ended_at]}}]
  changed_tasks jsonb,
  changed_counters jsonb,
  -- The tables that change seldom: [{"org_id", "name", "ids", "rows"}]. An id without a row is deleted.
  others jsonb
) RETURNS text[] LANGUAGE plpgsql SET plan_cache_mode = force_generic_plan SET enable_seqscan = off AS $$
DECLARE
  won text[];
  org text;
  changes jsonb;
  other record;
  violated text;
BEGIN
  WITH claimed AS (
    SELECT n.*, free.row FROM jsonb_to_recordset(new_heads)
      AS n(org_id text, from_hash text, seq bigint, hash text, time timestamptz, due_at timestamptz, unknowns int, notice text),
    LATERAL (SELECT ctid AS row FROM heads WHERE org_id = n.org_id AND hash = n.from_hash FOR UPDATE SKIP LOCKED) free
  ), advanced AS (
    UPDATE heads SET seq = c.seq, hash = c.hash, time = c.time, due_at = c.due_at, unknowns = c.unknowns
    FROM claimed c WHERE heads.ctid = c.row
    RETURNING c.org_id, CASE WHEN c.notice IS NOT NULL THEN pg_notify('ledger', c.notice) END
  )
  SELECT array_agg(org_id) INTO won FROM advanced;
  IF won IS NULL THEN RETURN '{}'; END IF;
  PERFORM set_config('leasegate.org', won[1], true);

  IF new_keys IS NOT NULL THEN
    INSERT INTO idempotency_keys
    SELECT * FROM jsonb_populate_recordset(NULL::idempotency_keys, new_keys) WHERE ledger_enter(org_id, won);
  END IF;
  INSERT INTO events (org_id, seq, version, time, type, salt, body, body_hash, hash, touched)
  SELECT f[1], f[2]::bigint, f[3]::smallint, f[4]::timestamptz, f[5], f[6], f[7], f[8], f[9], f[10]::json
  FROM (SELECT string_to_array(string_to_table(new_events, E'\n'), E'\t', '') AS f OFFSET 0) line
  WHERE ledger_enter(f[1], won);
  IF new_actions IS NOT NULL THEN
    INSERT INTO actions SELECT * FROM jsonb_populate_recordset(NULL::actions, new_actions) WHERE ledger_enter(org_id, won);
  END IF;
  IF changed_actions IS NOT NULL THEN
    INSERT INTO actions SELECT * FROM jsonb_populate_recordset(NULL::actions, changed_actions) WHERE ledger_enter(org_id, won)
    ON CONFLICT (org_id, id) DO UPDATE SET
      state = excluded.state, code = excluded.code, rule = excluded.rule, message = excluded.message,
      identity = excluded.identity, write = excluded.write, external = excluded.external, attempt = excluded.attempt,
      key_id = excluded.key_id, requirements = excluded.requirements, cost = excluded.cost, charged = excluded.charged,
      counters = excluded.counters, redeemed_attempt = excluded.redeemed_attempt,
      outcome_source = excluded.outcome_source, contradicted = excluded.contradicted, event_seqs = excluded.event_seqs,
      leased_at = excluded.leased_at, due_at = excluded.due_at, ended_at = excluded.ended_at;
  END IF;
  IF new_tasks IS NOT NULL THEN
    INSERT INTO tasks SELECT * FROM jsonb_populate_recordset(NULL::tasks, new_tasks) WHERE ledger_enter(org_id, won);
  END IF;
  FOR place IN 0 .. coalesce(jsonb_array_length(changed_tasks), 0) - 1 LOOP
    org := changed_tasks -> place ->> 'org_id';
    changes := changed_tasks -> place -> 'changes';
    CONTINUE WHEN ledger_enter(org, won) IS NOT TRUE;
    UPDATE tasks SET
      state = changes -> id ->> 0, calls = (changes -> id -> 1)::float8, in_flight = (changes -> id -> 2)::int,
      cost = (changes -> id -> 3)::float8, reserved = (changes -> id -> 4)::float8, open = (changes -> id -> 5)::int,
      ended_at = (changes -> id ->> 6)::timestamptz
    WHERE org_id = org AND id = ANY (ARRAY(SELECT jsonb_object_keys(changes)));
  END LOOP;
  IF changed_counters IS NOT NULL THEN
    INSERT INTO counters SELECT * FROM jsonb_populate_recordset(NULL::counters, changed_counters) WHERE ledger_enter(org_id, won)
    ON CONFLICT (org_id, id) DO UPDATE SET buckets = excluded.buckets;
  END IF;
  IF others IS NOT NULL THEN
    FOR other IN SELECT * FROM jsonb_to_recordset(others) AS (org_id text, name text, ids text[], rows jsonb) LOOP
      CONTINUE WHEN ledger_enter(other.org_id, won) IS NOT TRUE;
      EXECUTE format('DELETE FROM %I WHERE org_id = $1 AND id = ANY ($2)', other.name) USING other.org_id, other.ids;
      EXECUTE format('INSERT INTO %1$I SELECT * FROM jsonb_populate_recordset(NULL::%1$I, $1)', other.name) USING other.rows;
    END LOOP;
  END IF;
  RETURN won;
EXCEPTION WHEN unique_violation THEN
  GET STACKED DIAGNOSTICS violated = TABLE_NAME;
  IF violated = 'idempotency_keys' THEN RETURN NULL; END IF;
  RAISE;
END $$;
