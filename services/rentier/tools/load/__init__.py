"""The load generator: many outside players that measure a server through its public API."""
