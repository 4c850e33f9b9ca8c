"""Moved to `retry`."""

from rentier.platform.retry import with_retries

__all__ = ["with_retries"]
