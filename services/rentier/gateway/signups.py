"""Checks and completes the rows of a sign-up sheet that a client sends."""

import math
from collections.abc import Sequence

from rentier.errors import InputError
from rentier.gateway.setup import hosted_bot
from rentier.platform.peers import Games
from rentier.platform.slices import in_slices
from rentier.text.names import tidy_name
from rentier.v1.act_pb2 import Signup
from rentier.v1.game_service_pb2 import ListBotsRequest

_MOST_DIGEST_BYTES = 32


async def tidy_signups(signups: Sequence[Signup]) -> None:
    async for signup in in_slices(signups):
        signup.name, signup.club = tidy_name(signup.name), tidy_name(signup.club, "A club's name")
        signup.program, signup.bot_hash, signup.house = tidy_name(signup.program, "A program's name"), b"", False
        if not math.isfinite(signup.rating):
            raise InputError(f"The rating of {signup.name} is not a number.")
        if max(len(signup.address_digest), len(signup.id_digest)) > _MOST_DIGEST_BYTES:
            raise InputError(f"A digest of {signup.name} has more than {_MOST_DIGEST_BYTES} bytes.")


async def complete_signups(signups: Sequence[Signup], games: Games) -> None:
    """Also fills in what the host knows of each bot."""
    await tidy_signups(signups)
    hosted = (await games.list_bots(ListBotsRequest())).bots if any(each.bot for each in signups) else ()
    async for signup in in_slices(signups):
        if signup.bot:
            bot = hosted_bot(signup.bot, hosted)
            signup.bot, signup.bot_hash, signup.house = bot.name, bot.code_hash, bot.house
