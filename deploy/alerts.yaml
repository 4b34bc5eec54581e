# Example Prometheus rules. They expect the scrape job to be named nomad-acl-console.
groups:
  - name: nomad-acl-console
    rules:
      - alert: AclConsoleDown
        expr: up{job="nomad-acl-console"} == 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: The console at {{ $labels.instance }} does not answer.
      - alert: AclConsoleCannotRecord
        expr: console_audit_lag_seconds > 10
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: Audit events are not reaching the database, so every change is refused.
      - alert: AclConsoleStreamDown
        expr: console_stream_up == 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: The console is not hearing from Nomad. A token that comes and goes meanwhile leaves no record.
      - alert: AclConsoleRegionStale
        expr: console_region_up == 0 and ignoring(region) console_stream_up == 1
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: The region {{ $labels.region }} cannot be reached, so its tokens cannot be revoked or watched.
      - alert: AclConsoleNomadCallsFailing
        expr: >
          sum by (instance) (rate(console_nomad_calls_seconds_count{outcome=~"no_.*|busy|failed"}[5m]))
          / sum by (instance) (rate(console_nomad_calls_seconds_count[5m])) > 0.1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: More than a tenth of the calls to Nomad fail. Search the audit log for action:nomad.error.
      - alert: AclConsoleOwnTokenExpiring
        expr: console_own_token_remaining_seconds >= 0 < 3600
        labels: {severity: critical}
        annotations:
          summary: The console's own token expires within the hour.
      - alert: AclBatchInterrupted
        expr: max(console_batches{state="interrupted"}) > 0
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: A batch is waiting for an operator to resume or cancel it.
      - alert: AclBatchItemsInDoubt
        expr: max by (state) (delta(console_batch_items{state=~"unknown|surplus"}[1h])) > 0
        labels: {severity: warning}
        annotations:
          summary: A batch has new {{ $labels.state }} items, which an operator should look at.
      - alert: AclLastingManagementTokenAdded
        expr: max(delta(console_tokens{type="management", expires="never"}[15m])) > 0
        labels: {severity: warning}
        annotations:
          summary: There is a new management token that never expires.
      - alert: AclHighFindingOpen
        expr: max by (finding) (console_findings{severity="high", state="open"}) > 0
        for: 24h
        labels: {severity: warning}
        annotations:
          summary: The finding {{ $labels.finding }} has been open for a day. Mend it, or accept it until a date.
