#!/bin/sh
# The tool that the broker's health check runs, in the stand-in for Kafka's image.
exec java -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -cp '/opt/kafka/libs/*' \
  org.apache.kafka.tools.BrokerApiVersionsCommand "$@"
