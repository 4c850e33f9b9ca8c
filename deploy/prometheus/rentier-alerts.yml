# Alert rules for a server or a cluster. docs/monitoring.md explains the metrics.
groups:
  - name: rentier
    rules:
      - alert: RentierDown
        expr: up{job="rentier"} == 0
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.instance }} does not answer Prometheus."

      - alert: RentierNotReady
        expr: rentier_ready == 0
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.instance }} is not ready. Its log says why."

      - alert: RentierDiskAlmostFull
        expr: rentier_disk_free_bytes / rentier_disk_size_bytes < 0.1
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: "Less than a tenth of the disk of {{ $labels.folder }} is free. Play stops when it is full."

      - alert: RentierDiskFillingUp
        expr: >-
          predict_linear(rentier_disk_free_bytes[6h], 24 * 3600) < 0
          and rentier_disk_free_bytes / rentier_disk_size_bytes < 0.5
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: "At this rate, the disk of {{ $labels.folder }} is full within a day."

      - alert: RentierSlowCommits
        expr: histogram_quantile(0.99, sum by (instance, le) (rate(rentier_commit_seconds_bucket[5m]))) > 1
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: "Commits of {{ $labels.instance }} take over a second, so moves do too. Check the disk or the brokers."

      - alert: RentierServiceBehind
        expr: max by (instance, service) (rentier_consumer_lag) > 10000
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: "The {{ $labels.service }} service is over 10,000 records behind the log."

      - alert: RentierPartitionRestarts
        expr: increase(rentier_partition_restarts_total[15m]) > 5
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: "The work of the {{ $labels.service }} service keeps failing. Its log says why."

      - alert: RentierCallsFailing
        expr: >-
          sum by (instance) (rate(rentier_calls_total{code=~"INTERNAL|UNAVAILABLE|DATA_LOSS"}[5m]))
          / sum by (instance) (rate(rentier_calls_total[5m])) > 0.05
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: "Over a twentieth of the calls to {{ $labels.instance }} fail through no fault of the caller."

      - alert: RentierGamesWaiting
        expr: rentier_waiting_games > 0
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: "Games cannot go on at {{ $labels.instance }}, which lacks their bot, their key or their release."

      - alert: RentierGameHalted
        expr: increase(rentier_halted_games_total[1h]) > 0
        labels:
          severity: warning
        annotations:
          summary: "A game was halted at {{ $labels.instance }}, and its result is void."

      - alert: RentierUnreadableRecord
        expr: rentier_unreadable_records_total > 0
        labels:
          severity: critical
        annotations:
          summary: "A record of the topic {{ $labels.topic }} cannot be read. The log of {{ $labels.instance }} says which."

      - alert: RentierKafkaUnsafe
        expr: rentier_kafka_risks > 0
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: "A setting of Kafka is unsafe. The log of {{ $labels.instance }} says what to change."

      - alert: RentierWebhooksFailing
        expr: >-
          sum by (instance) (rentier_webhooks{state="failing"}) >= 3
          and sum by (instance) (rentier_webhooks{state="failing"}) / sum by (instance) (rentier_webhooks) > 0.5
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: "Most webhooks of {{ $labels.instance }} fail. Check its DNS and its outgoing connections."

      - alert: RentierWebhookNoticesGivenUp
        expr: increase(rentier_webhook_notices_given_up_total[1h]) > 0
        labels:
          severity: info
        annotations:
          summary: "{{ $labels.instance }} has given up on a notice for a webhook. ListWebhooks shows whose it is."
