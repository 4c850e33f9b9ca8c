"""Turns the `Setup` in a client's request into an event's terms and its bots' seats."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace

from rentier.domain.editions.choosing import hosted_options, require_hostable
from rentier.domain.editions.finding import read_edition_text
from rentier.domain.editions.writing import MOST_BYTES
from rentier.domain.time_controls import whole_clock
from rentier.errors import ForbiddenError, InputError, LimitError
from rentier.gateway.limits import MOST_BOTS, MOST_OPTIONS
from rentier.platform.tokens import Identity
from rentier.platform.tokens.identity import ROLE_NAMES
from rentier.records.codec import edition_message, options_message
from rentier.rules import Edition, SetupError, load_edition
from rentier.rules.edition_file import packaged_name
from rentier.rules.options import read_settings, write_setting
from rentier.text.names import tidy_name
from rentier.text.words import fold
from rentier.v1.game_pb2 import CONTROL_HOUSE_BOT, CONTROL_REGISTERED_BOT, Seat
from rentier.v1.game_service_pb2 import HostedBot
from rentier.v1.identity_pb2 import ROLE_OPERATOR
from rentier.v1.lobby_pb2 import Setup
from rentier.v1.tournament_pb2 import Terms


def terms_of(setup: Setup, format_: str, rounds: int) -> Terms:
    require_hostable(setup.max_rounds)
    if len(setup.options) > MOST_OPTIONS:
        raise LimitError(f"An event is made with at most {MOST_OPTIONS} options.", "OPTION_LIMIT")
    edition, rules = _edition_of(setup), setup.rules or "arena"
    options = hosted_options(rules, edition, setup.options)
    _require_one_cap(setup)
    options = replace(options, max_rounds=setup.max_rounds or options.max_rounds)
    require_hostable(options.max_rounds)
    return Terms(
        name=tidy_name(setup.name, "A title"),
        format=format_,
        rounds=rounds,
        rules=rules,
        edition=edition_message(edition),
        options=options_message(options),
        clock=whole_clock(setup.clock),
        private=setup.private,
    )


def _require_one_cap(setup: Setup) -> None:
    as_option = read_settings(setup.options).get("max_rounds", setup.max_rounds)
    if setup.max_rounds and as_option != setup.max_rounds:
        raise InputError(
            f"The cap on rounds is given twice: as {setup.max_rounds}, "
            f"and as the option {write_setting('max_rounds', as_option)}. Leave one out."
        )


def _edition_of(setup: Setup) -> Edition:
    if setup.edition and setup.edition_toml:
        raise InputError("Give either edition or edition_toml, and not both.")
    if len(setup.edition_toml.encode()) > MOST_BYTES:
        raise LimitError(f"An edition has at most {MOST_BYTES >> 10} KB of text.", "EDITION_LIMIT")
    if setup.edition_toml:
        return read_edition_text(setup.edition_toml)
    try:
        return load_edition(packaged_name(setup.edition or "classic"))
    except SetupError as error:
        raise InputError(str(error)) from None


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


def actor_of(who: Identity) -> str:
    """Who does an act, for the log. A player is given by id, since they may be playing under a pseudonym."""
    return f"{ROLE_NAMES[who.role]} {who.player_id or who.name or who.token_id}"


def maker_of(who: Identity) -> str:
    """The caller whom a request id belongs to. All operators are one, as each command makes a new token."""
    return "operator" if who.role == ROLE_OPERATOR else who.holder


def require_a_token_for_all_events(who: Identity) -> None:
    if who.event_id:
        raise ForbiddenError(
            f"This token is only for the event {who.event_id}, and cannot make another.", "WRONG_EVENT"
        )
