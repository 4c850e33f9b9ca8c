"""Decorators that say which roles may make a call. A call without one is not served."""

from collections.abc import Callable
from typing import TypeVar

from rentier.v1.identity_pb2 import ROLE_DIRECTOR, ROLE_OPERATOR, ROLE_PLAYER, ROLE_SPECTATOR, Role

_F = TypeVar("_F", bound=Callable[..., object])

PLAYERS = (ROLE_PLAYER,)
STAFF = (ROLE_DIRECTOR, ROLE_OPERATOR)
EVERY_ROLE = (ROLE_SPECTATOR, *PLAYERS, *STAFF)


def allow(*roles: Role, counted: bool = True) -> Callable[[_F], _F]:
    """The method is given the caller's `Identity` and the request. Unless `counted`, it has a rate of its own."""

    def mark(method: _F) -> _F:
        vars(method).update(roles=roles, counted=counted)
        return method

    return mark


def without_a_token(method: _F) -> _F:
    """The method is given only the request."""
    return allow()(method)
