"""Resigns for a program that is gone for good."""

import asyncio
import secrets
from contextlib import suppress

from rentier.client.orders import orders_for_a_bot, orders_message
from rentier.errors import RentierError
from rentier.platform.rpc.public import Gateway
from rentier.v1.game_pb2 import GameOpening
from rentier.v1.play_pb2 import Action, ActRequest

_AGAIN_S = 0.3


async def resign(gateway: Gateway, game_id: str, token: str) -> None:
    """It may take effect only when the turn ends, so standing orders answer for the seat until then."""
    every_default = orders_message(orders_for_a_bot((), (), GameOpening()))
    for action in (Action(command={"resign": {}}), Action(orders=every_default)):
        action.game_id, action.command_id = game_id, secrets.token_hex(8)
        while not await _is_accepted(gateway, token, action):  # noqa: ASYNC110
            await asyncio.sleep(_AGAIN_S)


async def _is_accepted(gateway: Gateway, token: str, action: Action) -> bool:
    with suppress(RentierError):
        async with gateway.admitted("play", "act", token, "", stream=False) as act:
            return not (await act(ActRequest(action=action))).outcome.refusal_code
    return False
