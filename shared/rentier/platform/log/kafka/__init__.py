"""The log on Apache Kafka. docs/architecture.md says how it uses the broker. Private."""

from rentier.platform.log.kafka.connection import KafkaConfig
from rentier.platform.log.kafka.group import GroupDirectory, Membership
from rentier.platform.log.kafka.log import KafkaLog, open_kafka_log

__all__ = ["GroupDirectory", "KafkaConfig", "KafkaLog", "Membership", "open_kafka_log"]
