"""Works out the result that counts for a game, after any ruling. Every web page and command gets it from here."""

from collections.abc import Sequence

from rentier.domain.tournament.state import TableGame, TournamentState
from rentier.domain.tournament.wording import score_nothing
from rentier.records.ids import game_id_of
from rentier.text.words import ordinal
from rentier.v1.result_pb2 import Finisher, GameResult, Ruling
from rentier.v1.tournament_pb2 import TableDecided, TournamentRecord

_DONE = {"rule": "ruled by", "correct": "corrected by", "replay": "replay ordered by", "cancel": "called off by"}


def result_of(state: TournamentState, game: TableGame) -> GameResult:
    result = GameResult(state="in_play", final=state.over, ruling=_ruling(game.ruling))
    if game.replaced:
        table = state.tables.get((game.round, game.table), [])
        result.state = "replayed"
        result.replayed_as = next((each.id for each in table if each.rotation == game.rotation), "")
    elif game.result:
        _rank(state, game, game.result, result)
    elif state.over:
        result.state = "called_off"
    if game.attempt > 1:
        earlier = game_id_of(state.id, game.round, game.table, game.attempt - 1, min(game.rotation, 1))
        result.replay.CopyFrom(_ruling(state.games[earlier].ruling) or Ruling())
    result.note = " ".join(filter(None, (_outcome(state, game, result), *_acts(result))))
    return result


def _rank(state: TournamentState, game: TableGame, decided: TableDecided, result: GameResult) -> None:
    result.state = "ranked" if decided.ranking else "void"
    worth = dict(zip(decided.ranking, decided.worth, strict=False))
    for player in decided.ranking:
        seat = game.seats.index(state.number_of[player])
        finishers = result.unplaced if player in decided.absent else result.ranking
        finishers.add(name=state.name_of(player), seat=seat, worth=worth.get(player))


def _ruling(record: TournamentRecord | None) -> Ruling | None:
    if record is None:
        return None
    act, kind = record.act, record.act.WhichOneof("kind") or ""
    text = f"{_DONE[kind]} {act.by or 'a director'}: {act.why.strip()}"
    return Ruling(kind=kind, by=act.by, why=act.why, time_ms=record.time_ms, text=text)


def _outcome(state: TournamentState, game: TableGame, result: GameResult) -> str:
    match result.state:
        case "replayed":
            instead = f" as game {result.replayed_as}" if result.replayed_as else ""
            return f"This game does not count, and its table is played again{instead}."
        case "called_off":
            return _sentence(f"this game has no result{'' if game.ruling else f': {state.cancel_reason}'}")
        case "void":
            cause = f": {game.result.void_reason}" if game.result and not game.ruling else ""
            return _sentence(f"this game is void, and nobody scores{cause}")
        case "ranked" if game.ruling or result.unplaced:
            return f"The result that counts: {_places(result.ranking, result.unplaced)}."
    return ""


def _places(ranking: Sequence[Finisher], unplaced: Sequence[Finisher]) -> str:
    places = ", ".join(f"{ordinal(place)} {each.name}" for place, each in enumerate(ranking, start=1))
    return "; ".join(filter(None, (places, score_nothing([each.name for each in unplaced]))))


def _acts(result: GameResult) -> list[str]:
    ruled = [_sentence(result.ruling.text)] * result.HasField("ruling")
    return ruled + [_sentence(f"this game is a {result.replay.text}")] * result.HasField("replay")


def _sentence(clause: str) -> str:
    return clause[:1].upper() + clause[1:] + "." * (not clause.endswith((".", "?", "!")))
