"""From what a client asks an event to be, to its terms and its bots."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace

from rentier.errors import InputError, LimitError
from rentier.gateway.limits import MOST_BOTS
from rentier.records.codec import edition_message, options_message
from rentier.rules import SetupError, load_edition
from rentier.rules.presets import HOSTED_MAX_ROUNDS, hosted_preset
from rentier.runtime.names import tidy_name
from rentier.runtime.time_controls import whole_clock
from rentier.story import fold
from rentier.tokens import Identity
from rentier.v1.game_pb2 import CONTROL_HOUSE_BOT, CONTROL_REGISTERED_BOT, Seat
from rentier.v1.game_service_pb2 import HostedBot
from rentier.v1.identity_pb2 import Role
from rentier.v1.lobby_pb2 import Setup
from rentier.v1.tournament_pb2 import Terms


def terms_of(setup: Setup, format_: str, rounds: int) -> Terms:
    edition, rules = load_edition(), setup.rules or "arena"
    if setup.max_rounds > HOSTED_MAX_ROUNDS:
        raise LimitError(f"A game has at most {HOSTED_MAX_ROUNDS:,} rounds.", "ROUND_LIMIT")
    try:
        options = hosted_preset(rules[:40], edition)
    except SetupError as error:
        raise InputError(str(error)) from None
    return Terms(
        name=tidy_name(setup.name, "A title"),
        format=format_,
        rounds=rounds,
        rules=rules,
        edition=edition_message(edition),
        options=options_message(replace(options, max_rounds=setup.max_rounds or options.max_rounds)),
        clock=whole_clock(setup.clock),
        private=setup.private,
    )


def bot_seats(wanted: Sequence[str], hosted: Collection[HostedBot], names_in_use: Collection[str]) -> list[Seat]:
    """Each is called after its bot, with a number from the second on."""
    if len(wanted) > MOST_BOTS:
        raise LimitError(f"An event is made with at most {MOST_BOTS:,} bots.", "BOT_LIMIT")
    taken, seats = set(map(fold, names_in_use)), []
    count: Counter[str] = Counter()
    for given in wanted:
        bot, name = hosted_bot(given, hosted), ""
        while not name or name in taken:
            count[bot.name] += 1
            name = bot.name if count[bot.name] == 1 else f"{bot.name} {count[bot.name]}"
        control = CONTROL_HOUSE_BOT if bot.house else CONTROL_REGISTERED_BOT
        seats.append(Seat(name=name, control=control, bot=bot.name, bot_hash=bot.code_hash))
    return seats


def hosted_bot(name: str, hosted: Collection[HostedBot]) -> HostedBot:
    for bot in hosted:
        if bot.name == name.strip().lower():
            return bot
    raise InputError(f"There is no bot called {name[:40]!r} here; the bots are {', '.join(x.name for x in hosted)}.")


def signature_of(who: Identity) -> str:
    """Who does an act, for the log. A player is given by id, since they may be playing under a pseudonym."""
    role = Role.Name(who.role).removeprefix("ROLE_").lower()
    return f"{role} {who.player_id or who.name or who.token_id}"
