-- Shows a table's rows only to a transaction that has set `leasegate.org` to their organization. FORCE binds the
-- table's owner too, which is the role that the product runs as.
CREATE FUNCTION isolate(name regclass) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  EXECUTE format('ALTER TABLE %s ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY', name);
  EXECUTE format($policy$CREATE POLICY own_org ON %s USING (org_id = current_setting('leasegate.org', true))$policy$, name);
END $$;
