# Prometheus alert rules. Add this file to `rule_files`.
groups:
  - name: knight-service
    rules:
      - alert: KnightInternalErrors
        expr: sum(increase(knight_requests_total{status="500"}[10m])) > 0
        labels: { severity: critical }
        annotations:
          summary: The service failed on a request. Its log has the panic and the request id.
      - alert: KnightDown
        expr: absent(knight_build_info)
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: No replica answers Prometheus.
      - alert: KnightUnavailable
        expr: |
          sum(rate(knight_requests_total{route=~"/knight/.*", status="503"}[5m]))
            / sum(rate(knight_requests_total{route=~"/knight/.*"}[5m])) > 0.1
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: Over 10% of requests end in 503. The log's `code` tells overload from deadlines.
      # The second half picks out this service's targets, whatever their job is called.
      - alert: KnightReplicaDown
        expr: up == 0 and on (job, instance) max_over_time(knight_build_info[1d])
        for: 2m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} does not answer Prometheus. It is down, or at its cap on connections."
      - alert: KnightConnections
        expr: knight_connections_open / knight_connections_max > 0.9
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} is near KNIGHT_MAX_CONNECTIONS, where new clients and probes wait."
      - alert: KnightShedding
        expr: sum(rate(knight_requests_shed_total[5m])) / sum(rate(knight_requests_total{route=~"/knight/.*"}[5m])) > 0.01
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: Over 1% of requests are refused as overloaded. Add replicas.
      - alert: KnightQueueing
        expr: knight_work_waiting{lane="large"} > 0
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} has had large requests waiting for ten minutes. Add replicas or workers."
      # The service raises its own limit as far as it can, so only the hard limit can be too low.
      # It needs 16 descriptors besides those of its connections.
      - alert: KnightDescriptors
        expr: knight_process_max_fds < knight_connections_max + 16
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} may open too few files for KNIGHT_MAX_CONNECTIONS. Raise its hard limit."
      - alert: KnightLogLinesDropped
        expr: increase(knight_log_lines_dropped_total[10m]) > 0
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} logs faster than its stdout is read."
