"""Environments for training a policy, and the bot that plays one. The names listed here are public."""

try:
    import pettingzoo  # noqa: F401 (it needs the rest of the extra)
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        f"rentier.env needs {error.name}; install rentier's extra `env`, as with `pip install '.[env]'` in a clone.",
        name=error.name,
    ) from None

from rentier.env.all_seats import AllSeatsEnv, env
from rentier.env.encoding import Encoding
from rentier.env.one_seat import OneSeatEnv
from rentier.env.policy import PolicyBot

__all__ = ["AllSeatsEnv", "Encoding", "OneSeatEnv", "PolicyBot", "env"]
