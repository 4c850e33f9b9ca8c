"""The Prometheus metrics of a process. docs/monitoring.md says which to watch."""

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
READY = Gauge("rentier_ready", "1 if this process is ready, as its health check says.")

# Only a server on a data folder has these.
DISK_FREE_BYTES = Gauge("rentier_disk_free_bytes", "Room left for the server on the data folder's disk.", ["folder"])
DISK_SIZE_BYTES = Gauge("rentier_disk_size_bytes", "The size of the data folder's disk.", ["folder"])
DATA_BYTES = Gauge("rentier_data_bytes", "The size of the log and the tables in the data folder.", ["folder"])

WEBHOOKS = Gauge("rentier_webhooks", "Webhooks served here, by whether their last post failed.", ["state"])
WEBHOOK_POSTS = Counter("rentier_webhook_posts", "Posts to webhooks.", ["outcome"])
WEBHOOK_POST_SECONDS = Histogram(
    "rentier_webhook_post_seconds", "How long a post took.", buckets=(0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30)
)
WEBHOOK_RETRIES = Gauge("rentier_webhook_retries", "Failed notices that wait for another try.")
WEBHOOK_NOTICES_GIVEN_UP = Counter("rentier_webhook_notices_given_up", "Notices that will not be posted again.")
