"""`rentier tournament list`, `status` and `acts`."""

from google.protobuf.json_format import MessageToDict

from rentier.cli.directing.session import Session
from rentier.cli.directing.times import in_words
from rentier.platform.console import say, say_json, say_table
from rentier.records.ids import SINGLE
from rentier.text.words import counted
from rentier.v1 import tournament_service_pb2 as api

_GAMES_SHOWN = 12


async def tournaments(session: Session) -> None:
    found = [x async for page in session.pages(api.ListEventsRequest()) for x in page.events if x.format != SINGLE]
    if session.as_json:
        say_json({"tournaments": [_about(each) for each in found]})
    elif found:
        rows = [[x.tournament_id, x.name, x.format, x.entrants, _state(x)] for x in found]
        say_table(["Id", "Name", "Format", "Entrants", "State"], rows)
    else:
        say("There is no tournament yet; `rentier tournament create` makes one.")


async def status(session: Session, tournament: str) -> None:
    now = await session.ask(api.GetTournamentRequest(tournament_id=tournament))
    agenda = await session.ask(api.GetAgendaRequest(tournament_id=tournament))
    undecided = max(len(agenda.in_play), 0 if now.finished else now.round_games - now.round_games_decided)
    if session.as_json:
        waiting = {"waiting_for": agenda.waiting_for, "paused": agenda.paused, "due_ms": agenda.due_ms or None}
        lists = {"protests": [_act(each) for each in agenda.protests], "in_play": list(agenda.in_play)}
        say_json(_about(now) | waiting | lists | {"stage": agenda.stage + 1, "games_in_play": undecided})
        return
    title = f"{now.name} ({now.tournament_id})" if now.name else now.tournament_id
    say(f"{title}: {now.format}, {counted(now.entrants, 'entrant')}, {_state(now)}{', paused' * agenda.paused}.")
    say(agenda.waiting_for)
    if agenda.due_ms:
        say(f"That is at {in_words(agenda.due_ms)}.")
    if shown := agenda.in_play[:_GAMES_SHOWN]:
        say(f"In play: {', '.join(shown)}{f' and {undecided - len(shown):,} more' * (undecided > len(shown))}.")
    if agenda.protests:
        say()
        say_table(["Protest", "By", "What", "Why"], [[x.seq, x.act.by, x.text, x.act.why] for x in agenda.protests])
        say()
        say(f"To answer: rentier tournament answer {now.tournament_id} PROTEST upheld|rejected --why TEXT")


async def acts(session: Session, tournament: str) -> None:
    found = [x async for page in session.pages(api.ListActsRequest(tournament_id=tournament)) for x in page.acts]
    if session.as_json:
        say_json({"id": tournament, "acts": [_act(each) for each in found]})
    elif found:
        rows = [[x.seq, in_words(x.time_ms), x.act.by, x.text, x.act.why] for x in found]
        say_table(["Record", "When", "Who", "What", "Why"], rows)
    else:
        say("Nobody has had to do anything.")


def _about(now: api.GetTournamentResponse) -> dict[str, object]:
    return {
        "id": now.tournament_id,
        "name": now.name,
        "format": now.format,
        "entrants": now.entrants,
        "round": now.round,
        "rounds": now.rounds,
        "open": now.open,
        "private": now.private,
        "finished": now.finished,
        "cancel_reason": now.cancel_reason or None,
        "created_ms": now.created_ms,
    }


def _state(now: api.GetTournamentResponse) -> str:
    if now.finished:
        return "called off" if now.cancel_reason else "over"
    if now.round:
        return f"round {now.round} of {now.rounds}"
    return "registration open" if now.open else "not begun"


def _act(line: api.ActLine) -> dict[str, object]:
    kind = line.act.WhichOneof("kind")
    details = MessageToDict(getattr(line.act, kind), preserving_proto_field_name=True) if kind else {}
    who = {"by": line.act.by, "why": line.act.why}
    return {"seq": line.seq, "time_ms": line.time_ms, **who, "act": kind, "text": line.text, "details": details}
