"""The services by name, and what each needs."""

GATEWAY = "gateway"
# These host tournaments of the host's own bots. The other two are for outside players.
FOR_HOSTING = ("archive", "auction", "bank", "game", "notification", "tournament")
SERVICES = tuple(sorted((*FOR_HOSTING, "account", GATEWAY)))
WITH_TABLES = ("archive", "bank", "notification", "tournament")
WITH_KEYS = ("game", "tournament")
# The pages store nothing and have no partitions. They run in a gateway's process.
WEB = "web"
USUAL_WEB = "127.0.0.1:7680"
