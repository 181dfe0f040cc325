# Prometheus alert rules. Add this file to `rule_files`.
groups:
  - name: knight-service
    rules:
      - alert: KnightInternalErrors
        expr: sum(increase(knight_requests_total{status="500"}[10m])) > 0
        labels: { severity: critical }
        annotations:
          summary: The service failed on a request. Its log has the panic and the request id.
      - alert: KnightShedding
        expr: sum(rate(knight_requests_shed_total[5m])) / sum(rate(knight_requests_total{route=~"/knight/.*"}[5m])) > 0.01
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: Over 1% of requests are refused as overloaded. Add replicas.
      - alert: KnightQueueing
        expr: min_over_time(knight_work_waiting{lane="large"}[10m]) > 0
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} has had large requests waiting for ten minutes. Add replicas or workers."
      - alert: KnightDescriptors
        expr: knight_process_open_fds / knight_process_max_fds > 0.9
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} is near its limit on open files, and new connections will wait."
      - alert: KnightLogLinesDropped
        expr: increase(knight_log_lines_dropped_total[10m]) > 0
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} logs faster than its stdout is read."
