# A whole cluster on one machine. `make cluster` writes the variables below into .cluster/compose.env, and starts this.
name: rentier

x-settings: &settings
  RENTIER_KAFKA: kafka:9092
  RENTIER_KAFKA_PROTOCOL: SASL_PLAINTEXT
  RENTIER_KAFKA_SASL_MECHANISM: PLAIN
  RENTIER_KAFKA_USERNAME: rentier
  RENTIER_KAFKA_PASSWORD: ${BROKER_PASSWORD:?make cluster generates it}
  RENTIER_SECRET_FILE: /run/secrets/cluster.secret

x-database: &database
  RENTIER_DATABASE: postgresql://rentier:${POSTGRES_PASSWORD:?make cluster generates it}@postgres:5432/rentier

x-host-keys: &host-keys
  type: bind
  source: ${CLUSTER_KEYS:?make cluster fills this folder}
  target: /etc/rentier/keys
  read_only: true

x-after-both: &after-both
  kafka: {condition: service_healthy}
  postgres: {condition: service_healthy}

x-container: &container
  # The tournament service's entry builds it for all.
  image: ${COMPOSE_PROJECT_NAME}-services
  pull_policy: never
  secrets: [cluster.secret]
  restart: unless-stopped
  stop_grace_period: 30s
  read_only: true
  # A workbook is written through temporary files.
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-service: &service
  <<: *container
  depends_on:
    kafka: {condition: service_healthy}
  healthcheck:
    test: [CMD, python, -S, /opt/rentier/ready.py, "127.0.0.1:9600"]
    interval: 5s
    timeout: 5s
    retries: 3
    start_period: 90s

services:
  kafka:
    image: ${KAFKA_IMAGE:-apache/kafka:4.4.0}
    environment:
      KAFKA_HEAP_OPTS: -Xms128m -Xmx512m
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_NODE_ID: "1"
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_LISTENERS: PLAINTEXT://:9092,CONTROLLER://localhost:9093
      KAFKA_ADVERTISED_LISTENERS: PLAINTEXT://kafka:9092
      # Both listeners ask for the password. For a listener whose name has SASL_ in it, the image would want a JAAS file.
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: CONTROLLER:SASL_PLAINTEXT,PLAINTEXT:SASL_PLAINTEXT
      KAFKA_SASL_ENABLED_MECHANISMS: PLAIN
      KAFKA_SASL_MECHANISM_INTER_BROKER_PROTOCOL: PLAIN
      KAFKA_SASL_MECHANISM_CONTROLLER_PROTOCOL: PLAIN
      KAFKA_LISTENER_NAME_PLAINTEXT_PLAIN_SASL_JAAS_CONFIG: &login >-
        org.apache.kafka.common.security.plain.PlainLoginModule required
        username="rentier" password="${BROKER_PASSWORD}" user_rentier="${BROKER_PASSWORD}";
      KAFKA_LISTENER_NAME_CONTROLLER_PLAIN_SASL_JAAS_CONFIG: *login
      KAFKA_INTER_BROKER_LISTENER_NAME: PLAINTEXT
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      # Kafka relies on replicas and not on the disk, and this broker has none.
      KAFKA_LOG_FLUSH_INTERVAL_MESSAGES: "1"
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: "0"
      KAFKA_OFFSETS_TOPIC_NUM_PARTITIONS: "2"
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: "1"
      KAFKA_TRANSACTION_STATE_LOG_NUM_PARTITIONS: "2"
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: "1"
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: "1"
      KAFKA_TRANSACTION_ABORT_TIMED_OUT_TRANSACTION_CLEANUP_INTERVAL_MS: "2000"
      KAFKA_BROKER_SESSION_TIMEOUT_MS: "4000"
      KAFKA_BROKER_HEARTBEAT_INTERVAL_MS: "500"
      KAFKA_LOG_CLEANER_DEDUPE_BUFFER_SIZE: "16777216"
      HEALTH_CHECK_SETTINGS: |
        security.protocol=SASL_PLAINTEXT
        sasl.mechanism=PLAIN
        sasl.jaas.config=org.apache.kafka.common.security.plain.PlainLoginModule required \
          username="rentier" password="${BROKER_PASSWORD}";
    volumes: ["kafka:/var/lib/kafka/data"]
    healthcheck:
      test: >-
        printenv HEALTH_CHECK_SETTINGS > /tmp/health.properties &&
        /opt/kafka/bin/kafka-broker-api-versions.sh --bootstrap-server kafka:9092 --command-config /tmp/health.properties
      interval: 15s
      timeout: 20s
      retries: 3
      start_period: 90s
    restart: unless-stopped
    stop_grace_period: 60s

  postgres:
    image: ${POSTGRES_IMAGE:-postgres:17}
    command: [postgres, -c, max_connections=200]
    environment:
      POSTGRES_USER: rentier
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?make cluster generates it}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, since the server that initialises the volume answers on the socket and then stops.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, rentier]
      interval: 5s
      timeout: 5s
      retries: 3
      start_period: 60s
    restart: unless-stopped

  tournament:
    <<: *service
    build:
      context: ..
      dockerfile: deploy/Dockerfile
      # Each is taken from the environment, if it is set there.
      args: [PYTHON_BUILD_IMAGE, PYTHON_IMAGE, RENTIER_BUILD_VERSION, RENTIER_COMPILE]
    command: [serve, tournament, --listen, "0.0.0.0:7600", --metrics, "0.0.0.0:9600"]
    environment:
      <<: [*settings, *database]
      RENTIER_KEYS: /etc/rentier/keys
    volumes: [*host-keys]
    depends_on: *after-both
    # For an operator's commands. An instance of any service but the gateway answers them all.
    ports: ["127.0.0.1:${CLUSTER_PORT:-7600}:7600"]

  game:
    <<: *service
    command: [serve, game, --listen, "0.0.0.0:7600", --metrics, "0.0.0.0:9600"]
    environment:
      <<: *settings
      RENTIER_KEYS: /etc/rentier/keys
    volumes: [*host-keys]
    deploy: {replicas: 2}

  auction:
    <<: *service
    command: [serve, auction, --listen, "0.0.0.0:7600", --metrics, "0.0.0.0:9600"]
    environment: *settings

  account:
    <<: *service
    command: [serve, account, --listen, "0.0.0.0:7600", --metrics, "0.0.0.0:9600"]
    environment: *settings

  gateway:
    <<: *service
    command: [serve, gateway, --listen, "0.0.0.0:7600", --metrics, "0.0.0.0:9600", --web, "0.0.0.0:7680"]
    environment: *settings
    # For players, and for the web app.
    ports: ["127.0.0.1:${CLUSTER_GATEWAY_PORT:-7601}:7600", "127.0.0.1:${CLUSTER_WEB_PORT:-7680}:7680"]

  bank:
    <<: *service
    command: [serve, bank, --listen, "0.0.0.0:7600", --metrics, "0.0.0.0:9600"]
    environment:
      <<: [*settings, *database]
    depends_on: *after-both

  notification:
    <<: *service
    command: [serve, notification, --listen, "0.0.0.0:7600", --metrics, "0.0.0.0:9600"]
    environment:
      <<: [*settings, *database]
      RENTIER_WEBHOOKS_ALLOW: ${RENTIER_WEBHOOKS_ALLOW:-}
    depends_on: *after-both

  archive:
    <<: *service
    command: [serve, archive, --listen, "0.0.0.0:7600", --metrics, "0.0.0.0:9600"]
    environment:
      <<: [*settings, *database]
    depends_on: *after-both

  ladder:
    <<: *service
    command: [serve, ladder, --listen, "0.0.0.0:7600", --metrics, "0.0.0.0:9600"]
    environment:
      <<: [*settings, *database]
      RENTIER_KEYS: /etc/rentier/keys
    volumes: [*host-keys]
    depends_on: *after-both

  # Builds and plays the programs of ladders. It has no host key, and no password for Kafka or the database.
  runner:
    <<: *container
    command: [runner, --server, "tournament:7600", --gateway, "gateway:7600", --cores, "1"]
    environment:
      RENTIER_SECRET_FILE: /run/secrets/cluster.secret
    deploy:
      replicas: ${CLUSTER_RUNNERS:-0}
    depends_on: [tournament]
    # Built programs are run from here.
    tmpfs: ["/tmp:exec"]
    # The sandbox makes namespaces and mounts, and has a /proc of its own. The last three options allow that.
    security_opt:
      - no-new-privileges:true
      - seccomp=unconfined
      - apparmor=unconfined
      # podman's name for it is unmask=ALL.
      - ${UNMASK_PROC:-systempaths=unconfined}

secrets:
  cluster.secret:
    file: ${CLUSTER_SECRET_FILE:?make cluster writes this file}

volumes:
  kafka:
  postgres:
