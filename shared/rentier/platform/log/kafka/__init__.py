"""The log on Apache Kafka. docs/architecture.md says how it uses the broker. Private."""
