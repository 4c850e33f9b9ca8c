"""Writes a played game as a scenario file."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict
from itertools import takewhile

import tomli_w

from rentier.rules import events as ev
from rentier.rules.bidding import Bidding
from rentier.rules.commands import HOST, Bid, CloseAuction, Command, Pass
from rentier.rules.edition import Edition
from rentier.rules.edition_file import is_packaged, table_of
from rentier.rules.mechanics.speed_die import FACES
from rentier.rules.position import Position
from rentier.rules.presets import preset
from rentier.tools.scenario.notation import format_step


def write_scenario(
    about: str, rules: str, moves: Iterable[tuple[int, Command]], events: list[ev.Event], end: Position
) -> str:
    """`moves` and `events` are all of the game's, from its start up to the position `end`."""
    names = [player.name for player in end.players]
    usual = asdict(preset(rules, end.edition))
    changed = {key: value for key, value in asdict(end.options).items() if value != usual[key]}
    opening = list(takewhile(lambda event: not isinstance(event, ev.TurnBegan), events))
    dealt: list[int | str] = [event.square for event in opening if isinstance(event, ev.Dealt)]
    dealt += _cards(opening)
    starter = next(event.seat for event in events if isinstance(event, ev.TurnBegan))
    auctions = (event for event in events if isinstance(event, ev.AuctionOpened))
    return tomli_w.dumps(
        {
            "about": about,
            **_edition(end.edition),
            "rules": rules,
            **({} if isinstance(events[0], ev.Thrown) else {"turn": names[starter]}),
            "options": {key: "none" if value is None else value for key, value in changed.items()},
            "dice": _dice(events),
            **({"deal": dealt} if dealt else {}),
            "cards": _cards(events[len(opening) :]),
            "steps": [format_step(seat, command, names) for seat, command in _one_by_one(moves, auctions)],
            "players": {name: {} for name in names},
            "expect": end.as_dict(),
        }
    )


def _edition(edition: Edition) -> dict[str, object]:
    """An edition of somebody's own is written out whole, so that the file stands alone."""
    if not is_packaged(edition):
        return {"edition": table_of(edition)}
    return {} if edition.name == "classic" else {"edition": edition.name}


def _cards(events: Iterable[ev.Event]) -> list[str]:
    return [event.card for event in events if isinstance(event, ev.CardDrawn)]


def _dice(events: Iterable[ev.Event]) -> list[str]:
    throws: list[str] = []
    for event in events:
        if isinstance(event, ev.Thrown) and event.purpose == "speed":
            throws[-1] += f"+{FACES[event.dice[0] - 1]}"
        elif isinstance(event, ev.Thrown):
            throws.append("-".join(map(str, event.dice)))
    return throws


def _one_by_one(
    moves: Iterable[tuple[int, Command]], auctions: Iterator[ev.AuctionOpened]
) -> Iterator[tuple[int, Command]]:
    """A hosted game enters all the answers of an auction at its close, where a scenario gives each its step."""
    for seat, command in moves:
        if not isinstance(command, CloseAuction):
            yield seat, command
            continue
        bidding = Bidding(next(auctions))
        for answer in command.answers:
            bidding.take(answer)
            yield answer.seat, Pass() if answer.amount is None else Bid(answer.amount)
        if bidding.awaited():
            yield HOST, CloseAuction()
