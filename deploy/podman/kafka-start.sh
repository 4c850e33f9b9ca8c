#!/bin/sh
# Starts the stand-in for Kafka's image. Like that image, it has Kafka's own class turn KAFKA_ variables into settings.
set -eu
export CLUSTER_ID=rentierStandInClusterQ
set -- java $KAFKA_HEAP_OPTS -XX:+UseSerialGC -XX:TieredStopAtLevel=1 \
  -Dlog4j2.configurationFile=/opt/kafka/log4j2.properties -cp '/opt/kafka/libs/*'

# The set-up also formats the storage, and fails if an earlier start has done so.
"$@" kafka.docker.KafkaDockerWrapper setup --default-configs-dir /etc/kafka/docker \
  --mounted-configs-dir /mnt/shared/config --final-configs-dir /opt/kafka/config ||
  test -f "$KAFKA_LOG_DIRS/meta.properties"
exec "$@" kafka.Kafka /opt/kafka/config/server.properties
