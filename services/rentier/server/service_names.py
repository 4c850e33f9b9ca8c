"""The names of the registered services, grouped by what they need."""

from rentier.server.service_registry import REGISTERED

SERVICES = tuple(REGISTERED)
# These are enough to host a tournament of the host's own bots.
FOR_HOSTING = tuple(name for name, each in REGISTERED.items() if not each.only_for_outside_players)
WITH_TABLES = tuple(name for name, each in REGISTERED.items() if each.keeps_tables)
WITH_KEYS = tuple(name for name, each in REGISTERED.items() if each.needs_keys)
GATEWAY = "gateway"
# The web app stores nothing and has no partitions. It runs in a gateway's process.
WEB = "web"
USUAL_WEB = "127.0.0.1:7680"
