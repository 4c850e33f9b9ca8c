"""A logged game's decisions as rows, for learning from. docs/environment.md describes the columns."""

import json
from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

import numpy as np

from rentier.bots.view import View
from rentier.env.encoding import Encoding
from rentier.records.codec import command_message
from rentier.records.json_lines import plain
from rentier.records.replay import Replay
from rentier.rules.auction import running
from rentier.rules.commands import Accept, Bid, Claim, CloseAuction, Command, Pass
from rentier.rules.state import State
from rentier.v1.game_pb2 import GameRecord


def decision_rows(records: Sequence[GameRecord]) -> list[dict[str, Any]]:
    """Raises a `Fault` if the records break the rules."""
    opening, replay = records[0].opening, Replay(records[0].opening)
    encoding = Encoding(replay.state.edition, len(opening.seats))
    of_the_game = {"tournament": opening.table.tournament_id, "game": records[0].game_id}
    of_the_game |= {"edition": encoding.edition.name}
    rows: list[dict[str, Any]] = []
    for record in records:
        state = replay.state.copy()
        command, _ = replay.apply(record)
        lapsed = {lapse.seat for lapse in record.lapses}
        for seat, answer in _answers(state, record.seat, command):
            # A bidder who lapses may have bid before, and the pass is then the default.
            is_default = seat in lapsed and not isinstance(answer, Bid)
            when = {"players": encoding.players, "seq": record.seq, "index": len(rows), "default": is_default}
            rows.append(of_the_game | when | _row(encoding, View(state, seat, Random), answer))
    ranking = replay.state.outcome.ranking if replay.state.outcome else ()
    places = {seat: place for place, seat in enumerate(ranking, 1)}
    return [row | {"place": places.get(row["seat"])} for row in rows]


def _answers(state: State, seat: int, command: Command | None) -> Iterator[tuple[int, Command]]:
    """A log has all of an auction's answers in one record, so this brings the state up to each in turn."""
    if isinstance(command, CloseAuction):
        for answer in command.answers:
            yield answer.seat, Pass() if answer.amount is None else Bid(answer.amount)
            running(state).take(answer)
    elif command is not None and seat == state.actor and not isinstance(command, Claim):
        yield seat, command


def _row(encoding: Encoding, view: View, command: Command) -> dict[str, Any]:
    legal = encoding.legal(view)
    action = encoding.action_among(view, command, legal)
    is_exact = action is not None and (
        isinstance(command, Accept) or encoding.command_among(view, action, legal) == command
    )
    return {
        "round": view.round,
        "seat": view.me.seat,
        "player": view.me.name,
        "decision": view.waiting,
        "observation": encoding.observation(view),
        "legal_actions": np.flatnonzero(encoding.mask_of(legal)).astype(np.int32),
        "action": action,
        "action_name": None if action is None else encoding.actions[action],
        "exact": is_exact,
        "command": json.dumps(plain(command_message(command))),
    }
