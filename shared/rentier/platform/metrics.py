"""The Prometheus metrics of a process. docs/operations.md says which to watch."""

from prometheus_client import Counter, Gauge, Histogram

COMMANDS = Counter(
    "rentier_commands", "Commands accepted: moves by the game service, bids by the auction's.", ["service"]
)
COMMIT_SECONDS = Histogram("rentier_commit_seconds", "How long a commit took to become durable.", ["topic"])
CONSUMER_LAG = Gauge("rentier_consumer_lag", "Offsets not yet dealt with.", ["service", "topic", "partition"])
LIVE_GAMES = Gauge("rentier_live_games", "Games in play here.")
WAITING_GAMES = Gauge("rentier_waiting_games", "Games that lack a bot, a key or a newer release here.")
HALTED_GAMES = Counter("rentier_halted_games", "Games stopped without a result.")
UNREADABLE_RECORDS = Counter("rentier_unreadable_records", "Times that an unreadable record was met.", ["topic"])
OWNED_PARTITIONS = Gauge("rentier_owned_partitions", "Partitions assigned to this instance.", ["service"])
RESTARTS = Counter("rentier_partition_restarts", "Times that the work on a partition failed.", ["service"])
KAFKA_RISKS = Gauge("rentier_kafka_risks", "Unsafe settings of Kafka that only an operator can change.")
CALLS = Counter("rentier_calls", "gRPC calls answered.", ["method", "code"])
OPEN_STREAMS = Gauge("rentier_open_streams", "Streams that clients hold open at this gateway.")
