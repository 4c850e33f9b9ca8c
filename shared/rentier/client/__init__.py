"""Play on a server from Python. The names listed here are public; the modules are private."""

from rentier.client.client import Client
from rentier.client.direct_play import Seat
from rentier.client.orders import Order
from rentier.client.results import EventInfo, Move, NewGame, Played, Result, Ruling, Standing
from rentier.errors import (
    ConflictError,
    ForbiddenError,
    InputError,
    LimitError,
    NotFoundError,
    RentierError,
    UnauthenticatedError,
    UnavailableError,
)

__all__ = [
    "Client",
    "ConflictError",
    "EventInfo",
    "ForbiddenError",
    "InputError",
    "LimitError",
    "Move",
    "NewGame",
    "NotFoundError",
    "Order",
    "Played",
    "RentierError",
    "Result",
    "Ruling",
    "Seat",
    "Standing",
    "UnauthenticatedError",
    "UnavailableError",
]
