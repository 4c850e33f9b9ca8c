# For `promtool test rules`. In each case all is well for ten minutes, and then goes wrong.
rule_files:
  - ../../deploy/prometheus/rentier-alerts.yml

tests:
  - interval: 1m
    input_series:
      - series: up{job="rentier",instance="a"}
        values: 1x10 0x30
    alert_rule_test:
      - {alertname: RentierDown, eval_time: 10m}
      - alertname: RentierDown
        eval_time: 40m
        exp_alerts:
          - exp_labels: {instance: a, job: rentier, severity: critical}
            exp_annotations:
              summary: "a does not answer Prometheus."

  - interval: 1m
    input_series:
      - series: rentier_ready{instance="a"}
        values: 1x10 0x30
    alert_rule_test:
      - {alertname: RentierNotReady, eval_time: 10m}
      - alertname: RentierNotReady
        eval_time: 40m
        exp_alerts:
          - exp_labels: {instance: a, severity: critical}
            exp_annotations:
              summary: "a is not ready. Its log says why."

  - interval: 1m
    input_series:
      - series: rentier_disk_free_bytes{instance="a",folder="/data"}
        values: 11x10 9x30
      - series: rentier_disk_size_bytes{instance="a",folder="/data"}
        values: 100x41
    alert_rule_test:
      - {alertname: RentierDiskAlmostFull, eval_time: 10m}
      - alertname: RentierDiskAlmostFull
        eval_time: 40m
        exp_alerts:
          - exp_labels: {instance: a, folder: /data, severity: critical}
            exp_annotations:
              summary: "Less than a tenth of the disk of /data is free. Play stops when it is full."

  - interval: 1m
    input_series:
      - series: rentier_disk_free_bytes{instance="a",folder="/data"}
        values: 400x10 399-2x30
      - series: rentier_disk_size_bytes{instance="a",folder="/data"}
        values: 1000x41
    alert_rule_test:
      - {alertname: RentierDiskFillingUp, eval_time: 10m}
      - alertname: RentierDiskFillingUp
        eval_time: 40m
        exp_alerts:
          - exp_labels: {instance: a, folder: /data, severity: warning}
            exp_annotations:
              summary: "At this rate, the disk of /data is full within a day."

  - interval: 1m
    input_series:
      - series: rentier_commit_seconds_bucket{instance="a",le="1.0"}
        values: 0+60x10 600x30
      - series: rentier_commit_seconds_bucket{instance="a",le="2.5"}
        values: 0+60x41
      - series: rentier_commit_seconds_bucket{instance="a",le="+Inf"}
        values: 0+60x41
    alert_rule_test:
      - {alertname: RentierSlowCommits, eval_time: 10m}
      - alertname: RentierSlowCommits
        eval_time: 40m
        exp_alerts:
          - exp_labels: {instance: a, severity: warning}
            exp_annotations:
              summary: "Commits of a take over a second, so moves do too. Check the disk or the brokers."

  - interval: 1m
    input_series:
      - series: rentier_consumer_lag{instance="a",service="bank",topic="games",partition="0"}
        values: 500x10 20000x30
    alert_rule_test:
      - {alertname: RentierServiceBehind, eval_time: 10m}
      - alertname: RentierServiceBehind
        eval_time: 40m
        exp_alerts:
          - exp_labels: {instance: a, service: bank, severity: warning}
            exp_annotations:
              summary: "The bank service is over 10,000 records behind the log."

  - interval: 1m
    input_series:
      - series: rentier_partition_restarts_total{instance="a",service="game"}
        values: 1x10 2+1x30
    alert_rule_test:
      - {alertname: RentierPartitionRestarts, eval_time: 10m}
      - alertname: RentierPartitionRestarts
        eval_time: 40m
        exp_alerts:
          - exp_labels: {instance: a, service: game, severity: warning}
            exp_annotations:
              summary: "The work of the game service keeps failing. Its log says why."

  - interval: 1m
    input_series:
      - series: rentier_calls_total{instance="a",code="OK"}
        values: 0+60x41
      - series: rentier_calls_total{instance="a",code="NOT_FOUND"}
        values: 0+60x41
      - series: rentier_calls_total{instance="a",code="UNAVAILABLE"}
        values: 0x10 0+60x30
    alert_rule_test:
      - {alertname: RentierCallsFailing, eval_time: 10m}
      - alertname: RentierCallsFailing
        eval_time: 40m
        exp_alerts:
          - exp_labels: {instance: a, severity: warning}
            exp_annotations:
              summary: "Over a twentieth of the calls to a fail through no fault of the caller."

  - interval: 1m
    input_series:
      - series: rentier_waiting_games{instance="a"}
        values: 0x10 1x30
    alert_rule_test:
      - {alertname: RentierGamesWaiting, eval_time: 10m}
      - alertname: RentierGamesWaiting
        eval_time: 40m
        exp_alerts:
          - exp_labels: {instance: a, severity: warning}
            exp_annotations:
              summary: "Games cannot go on at a, which lacks their bot, their key or their release."

  - interval: 1m
    input_series:
      - series: rentier_halted_games_total{instance="a"}
        values: 0x10 1x30
    alert_rule_test:
      - {alertname: RentierGameHalted, eval_time: 10m}
      - alertname: RentierGameHalted
        eval_time: 40m
        exp_alerts:
          - exp_labels: {instance: a, severity: warning}
            exp_annotations:
              summary: "A game was halted at a, and its result is void."

  - interval: 1m
    input_series:
      - series: rentier_unreadable_records_total{instance="a",topic="games"}
        values: _x11 1x30
    alert_rule_test:
      - {alertname: RentierUnreadableRecord, eval_time: 10m}
      - alertname: RentierUnreadableRecord
        eval_time: 40m
        exp_alerts:
          - exp_labels: {instance: a, topic: games, severity: critical}
            exp_annotations:
              summary: "A record of the topic games cannot be read. The log of a says which."

  - interval: 1m
    input_series:
      - series: rentier_kafka_risks{instance="a"}
        values: 0x10 1x30
    alert_rule_test:
      - {alertname: RentierKafkaUnsafe, eval_time: 10m}
      - alertname: RentierKafkaUnsafe
        eval_time: 40m
        exp_alerts:
          - exp_labels: {instance: a, severity: warning}
            exp_annotations:
              summary: "A setting of Kafka is unsafe. The log of a says what to change."

  - interval: 1m
    input_series:
      - series: rentier_webhooks{instance="a",state="working"}
        values: 9x10 2x30
      - series: rentier_webhooks{instance="a",state="failing"}
        values: 3x10 10x30
    alert_rule_test:
      - {alertname: RentierWebhooksFailing, eval_time: 10m}
      - alertname: RentierWebhooksFailing
        eval_time: 40m
        exp_alerts:
          - exp_labels: {instance: a, severity: warning}
            exp_annotations:
              summary: "Most webhooks of a fail. Check its DNS and its outgoing connections."

  - interval: 1m
    input_series:
      - series: rentier_webhook_notices_given_up_total{instance="a"}
        values: 0x10 1x30
    alert_rule_test:
      - {alertname: RentierWebhookNoticesGivenUp, eval_time: 10m}
      - alertname: RentierWebhookNoticesGivenUp
        eval_time: 40m
        exp_alerts:
          - exp_labels: {instance: a, severity: info}
            exp_annotations:
              summary: "a has given up on a notice for a webhook. ListWebhooks shows whose it is."
