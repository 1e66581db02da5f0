groups:
  - name: leasegate
    rules:
      - alert: LeasegateNoGate
        expr: absent(leasegate_group_seconds_count)
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: No gate reports, so agents may be getting no leases.
      - alert: LeasegateFailing
        expr: sum(rate(leasegate_problems_total{code=~"UNAVAILABLE|INTERNAL"}[5m])) > 0.1
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: Gates answer 5xx. Check Postgres, and run leasegate doctor.
      - alert: LeasegateBrokenChain
        expr: max(leasegate_broken_chains) > 0
        for: 0m
        labels: { severity: critical }
        annotations:
          summary: An audit log does not verify. leasegate doctor names the organization.
      - alert: LeasegateNoWorker
        expr: absent(leasegate_overdue_seconds)
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: No worker reports, so approvers may not be notified.
      - alert: LeasegateSlow
        expr: histogram_quantile(0.99, sum by (le) (rate(leasegate_group_seconds_bucket[5m]))) > 0.25
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: Commits are slow. Check the database's disk.
      - alert: LeasegateDeadlinesOverdue
        expr: max(leasegate_overdue_seconds) > 120
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: Workers are behind with expiry.
      - alert: LeasegateJobsFailing
        expr: sum by (task) (rate(leasegate_job_seconds_count{failed="true"}[10m])) > 0
        for: 30m
        labels: { severity: warning }
        annotations:
          summary: The job {{ $labels.task }} keeps failing.
      - alert: LeasegateUnknownOutcomes
        expr: max(leasegate_unknown_outcomes) > 0
        for: 4h
        labels: { severity: info }
        annotations:
          summary: Outcomes have been waiting for reconciliation for hours.
