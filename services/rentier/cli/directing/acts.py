"""The director's commands that send a single act, such as `pause` and `rule`."""

import secrets
from collections.abc import Sequence
from typing import Any

from rentier.cli.directing.session import Session
from rentier.cli.directing.times import in_words, span_ms, typed_moment_ms
from rentier.errors import InputError
from rentier.platform.clock import system_clock
from rentier.platform.console import say, warn
from rentier.records.ids import event_of, is_a_game_id
from rentier.server.data_folder import DataFolder
from rentier.text.words import listed
from rentier.v1.act_pb2 import Act
from rentier.v1.tournament_service_pb2 import DirectRequest, DirectResponse, GetAgendaRequest, ListTablesRequest

# What is said when an act is done, and when it would have changed nothing.
_WORDS = {
    "open_registration": ("Registration is open.", "Registration was open already."),
    "close_registration": ("Registration is closed.", "Registration was closed already."),
    "check_in": ("{player} is checked in.", "{player} was in already."),
    "withdraw": ("{player} is withdrawn.", "{player} was out already."),
    "disqualify": ("{player} is disqualified.", "{player} was disqualified already."),
    "advance": ("Done.", ""),
    "schedule": ("Round {round} {when}.", "Round {round} {when}, as before."),
    "announce": ("Announced.", ""),
    "pause": ("Paused.", "It was paused already."),
    "resume": ("Resumed.", "It was not paused."),
    "add_time": ("The time is added.", ""),
    "fine": ("{player} is fined, and pays when the game next waits for a roll or an end.", ""),
    "rule": ("Game {game_id} is stopped, and its table has your result.", ""),
    "replay": ("The table of game {game_id} plays again.", ""),
    "correct": ("The result of game {game_id} is corrected.", "Game {game_id} had that result already."),
    "cancel": ("The tournament is called off.", ""),
    "protest": ("That is protest {number}. A director will answer it.", ""),
    "answer_protest": ("Protest {protest} is {verdict}.", ""),
}
_CHANGE_THE_AGENDA = ("advance", "resume", "answer_protest")


async def direct(session: Session, tournament: str, act: Act) -> DirectResponse:
    """Sends one act. Its request id makes it count once, however often it is retried."""
    act.why, act.request_id = session.why, secrets.token_urlsafe()
    response: DirectResponse = await session.ask(DirectRequest(tournament_id=tournament, act=act))
    return response


async def do(session: Session, target: str, kind: str, words: dict[str, str] | None = None, **fields: Any) -> None:
    """`target` is a tournament or one of its games, `kind` a field of `Act`, and `words` are for its sentence."""
    if "game_id" in fields and not is_a_game_id(target) and kind != "add_time":
        raise InputError(f"{target[:80]!r} is not the id of a game; `rentier tournament seating` lists those.")
    tournament, message = event_of(target), {kind: fields}
    seq = (await direct(session, tournament, Act(**message))).seq  # type: ignore[arg-type]
    said = fields | {"player": fields.get("player") or "The player", "number": seq} | (words or {})
    lines = [(_WORDS[kind][not seq] or "Nothing has changed.").format(**said)]
    if kind in _CHANGE_THE_AGENDA and not session.as_json:
        lines.append((await session.ask(GetAgendaRequest(tournament_id=tournament))).waiting_for)
    session.tell({"id": tournament, "act": kind, "seq": seq or None, "changed": bool(seq)}, *lines)
    if kind in ("advance", "schedule") and session.has_own_server:
        serve = f"rentier serve {DataFolder(session.where.data).option}".rstrip()
        warn(f"No server is running, and games are played only while one is: {serve}")


async def schedule(session: Session, tournament: str, round_: int, when: str) -> None:
    now_ms = system_clock()
    try:
        time_ms = 0 if when.casefold() == "none" else typed_moment_ms(when, now_ms)
    except ValueError:
        raise InputError(f'A time is such as 14:30, "2030-03-01 14:30", +10m or none, not {when[:40]!r}.') from None
    if 0 < time_ms < now_ms:
        raise InputError(f"{in_words(time_ms)} is past; `rentier tournament start {tournament}` starts a round now.")
    words = {"when": f"starts at {in_words(time_ms)}" if time_ms else "has no set time"}
    await do(session, tournament, "schedule", words, round=round_, time_ms=time_ms)


async def add_time(session: Session, target: str, span: str, player: str) -> None:
    try:
        added_ms = span_ms(span)
    except ValueError as error:
        raise InputError(f"What is added {error}.") from None
    await do(
        session, target, "add_time", game_id=target if is_a_game_id(target) else "", player=player, span_ms=added_ms
    )


async def give_result(session: Session, game: str, kind: str, ranking: Sequence[str], void: bool) -> None:
    if void == bool(ranking):
        raise InputError("Name the players, best first, or else give --void.")
    await do(session, game, kind, game_id=game, ranking=ranking)
    if ranking and not session.as_json:
        found = await session.ask(ListTablesRequest(tournament_id=event_of(game), game_ids=[game]))
        if left_out := [each.name for table in found.tables for each in table.result.unplaced]:
            say(f"{listed(left_out)} {'scores' if len(left_out) == 1 else 'score'} nothing, as you did not name them.")
