"""A played game as a scenario file."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict

import tomli_w

from rentier.rules import events as ev
from rentier.rules.bidding import Bidding
from rentier.rules.commands import HOST, Bid, CloseAuction, Command, Pass
from rentier.rules.options import preset
from rentier.rules.position import Position
from rentier.scenario.notation import format_step


def write_scenario(
    about: str, rules: str, moves: Iterable[tuple[int, Command]], events: list[ev.Event], end: Position
) -> str:
    """`moves` and `events` are all of the game's, from its start up to the position `end`."""
    names = [player.name for player in end.players]
    usual = asdict(preset(rules, end.edition))
    auctions = (event for event in events if isinstance(event, ev.AuctionOpened))
    return tomli_w.dumps(
        {
            "about": about,
            "rules": rules,
            **({"turn": names[events[0].seat]} if isinstance(events[0], ev.TurnBegan) else {}),
            "options": {key: value for key, value in asdict(end.options).items() if value != usual[key]},
            "dice": ["-".join(map(str, event.dice)) for event in events if isinstance(event, ev.Thrown)],
            "cards": [event.card for event in events if isinstance(event, ev.CardDrawn)],
            "steps": [format_step(seat, command, names) for seat, command in _one_by_one(moves, auctions)],
            "players": {name: {} for name in names},
            "expect": end.as_dict(),
        }
    )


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
