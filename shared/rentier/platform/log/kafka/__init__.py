"""The log on Apache Kafka. docs/architecture.md says how it uses the broker. Private."""

from rentier.platform.log.kafka.connection import KafkaConfig
from rentier.platform.log.kafka.group import Directory, Membership
from rentier.platform.log.kafka.log import KafkaLog, open_kafka_log

__all__ = ["Directory", "KafkaConfig", "KafkaLog", "Membership", "open_kafka_log"]
