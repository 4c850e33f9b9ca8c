# Prometheus for one public machine. For a cluster, list every process's --metrics address. See docs/monitoring.md.
global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files:
  - rentier-alerts.yml

alerting:
  alertmanagers:
    - static_configs:
        - targets: ["127.0.0.1:9093"]

scrape_configs:
  - job_name: rentier
    static_configs:
      - targets: ["127.0.0.1:9600"]
