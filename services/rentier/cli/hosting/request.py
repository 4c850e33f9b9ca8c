"""Builds the request that opens a tournament. Its id depends on which fields are set, so none is set unasked."""

import re
from collections.abc import Mapping, Sequence

from rentier.cli.hosting.options import RunOptions
from rentier.domain.editions.choosing import hosted_options, require_hostable
from rentier.domain.editions.finding import find_edition
from rentier.domain.time_controls import whole_clock
from rentier.errors import InputError
from rentier.records.codec import edition_message, options_message
from rentier.reports.sheets.batches import signup_of
from rentier.reports.sheets.sheet import SheetEntrant
from rentier.runner.start_limiter import SECONDS_EACH
from rentier.v1 import game_pb2
from rentier.v1.game_service_pb2 import HostedBot
from rentier.v1.tournament_pb2 import PointsTable, Regulations, Terms
from rentier.v1.tournament_service_pb2 import OpenTournamentRequest

_CLOCK_FIGURES = {"decision": "decision_ms", "bank": "bank_ms", "no-show": "no_show_ms"}
_MOST_MS = 2**32 - 1


def request_for(
    call: RunOptions, entrants: Sequence[SheetEntrant], bots: Mapping[str, HostedBot], programs: Mapping[str, str]
) -> OpenTournamentRequest:
    """`programs` gives the program's name for each entrant who has one."""
    seed = None if call.seed is None else str(call.seed)
    request = OpenTournamentRequest(terms=_terms(call, len(programs)), seed=seed)
    for entrant in entrants:
        seat = request.entrants.add(name=entrant.public_name, control=game_pb2.CONTROL_OUTSIDE)
        if seat.name in programs:
            seat.bot = programs[seat.name]
        elif entrant.bot:
            bot = bots[entrant.bot]
            seat.control = game_pb2.CONTROL_HOUSE_BOT if bot.house else game_pb2.CONTROL_REGISTERED_BOT
            seat.bot, seat.bot_hash = bot.name, bot.code_hash
        if entrant.club or entrant.rating is not None or entrant.email or entrant.id:
            request.backgrounds.append(signup_of(entrant, seat.name))
    return request


def _terms(call: RunOptions, programs: int) -> Terms:
    edition = find_edition(call.edition or "classic").edition
    options = hosted_options(call.rules, edition, call.settings or [])
    require_hostable(options.max_rounds)
    regulations = Regulations(table_size=call.table_size, seeding=call.seeding, unrated=call.unrated)
    return Terms(
        name=call.name,
        format=call.format,
        rounds=call.rounds,
        rules=call.rules,
        edition=edition_message(edition),
        options=options_message(options),
        points=_points(call.points or []),
        tie_breaks=_tie_breaks(call.tie_breaks),
        clock=read_clock(call.clock or "", programs) if programs or call.clock is not None else None,
        regulations=regulations if regulations.ListFields() else None,
    )


def read_clock(text: str, programs: int) -> game_pb2.Clock:
    """A preset, and then any figures in seconds, as in `bots,decision=0.5`."""
    parts = [part.strip() for part in text.split(",")]
    given = game_pb2.Clock(preset="" if "=" in parts[0] else parts.pop(0))
    for part in parts:
        figure = re.fullmatch(r"([a-z-]+)=([0-9]{1,9}(?:\.[0-9]+)?)s?", part)
        if figure is None or figure[1] not in _CLOCK_FIGURES:
            raise InputError(
                f"--clock takes a preset and seconds, as in bots,decision=1,bank=20,no-show=30, not {text!r}."
            )
        setattr(given, _CLOCK_FIGURES[figure[1]], min(round(float(figure[2]) * 1000), _MOST_MS))
    clock = whole_clock(given)
    if not given.HasField("no_show_ms"):
        # The deadline runs from a game's start, and the last program may wait this long for its turn to be started.
        clock.no_show_ms += programs * SECONDS_EACH * 1000
    return clock


def _points(given: Sequence[str]) -> list[PointsTable]:
    tables: dict[int, PointsTable] = {}
    for text in given:
        figures = text.split(",")
        if not 2 <= len(figures) <= 6 or not all(re.fullmatch(r"\s*-?[0-9]{1,9}\s*", each) for each in figures):
            raise InputError(f"--points takes a whole number for each of 2 to 6 places, as in 12,8,4,0, not {text!r}.")
        if len(figures) in tables:
            raise InputError(f"--points is given twice for a table of {len(figures)}.")
        tables[len(figures)] = PointsTable(by_place=map(int, figures))
    return [tables[size] for size in sorted(tables)]


def _tie_breaks(given: str | None) -> list[str]:
    names = [] if given is None else [name.strip().lower() for name in given.split(",")]
    if not all(names):
        raise InputError(f"--tie-breaks takes names with commas, such as wins,opposition,lot, not {given!r}.")
    return names
