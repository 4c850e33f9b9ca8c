"""A container engine and base images for a Debian machine that has no Docker engine and can reach no registry."""
