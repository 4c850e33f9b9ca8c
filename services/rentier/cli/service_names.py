"""The services by name, and what each needs."""

SERVICES = ("archive", "auction", "bank", "game", "notification", "tournament")
WITH_TABLES = ("archive", "bank", "notification", "tournament")
WITH_KEYS = ("game", "tournament")
