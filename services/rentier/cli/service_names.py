"""The services by name, and what each needs."""

GATEWAY = "gateway"
# These host tournaments of the host's own bots. The other two are for outside players.
FOR_HOSTING = ("archive", "auction", "bank", "game", "notification", "tournament")
SERVICES = tuple(sorted((*FOR_HOSTING, "account", GATEWAY)))
WITH_TABLES = ("archive", "bank", "notification", "tournament")
WITH_KEYS = ("game", "tournament")
