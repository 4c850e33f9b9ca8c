"""Checks each act of a director or a player, and replaces the names in it with ids."""

from collections.abc import Callable, MutableSequence

from rentier.domain.pairing.stages import MOST_ROUNDS
from rentier.domain.tournament import TableGame, TournamentState
from rentier.domain.tournament.holds import hold_on, too_few_players
from rentier.errors import ConflictError, InputError, LimitError, NotFoundError
from rentier.records.ids import SINGLE
from rentier.text.words import fold
from rentier.tournament.entry_checks import require_a_round_to_enter
from rentier.tournament.schedule import check_start, check_time, last_round_of, require_ahead
from rentier.v1.act_pb2 import Act
from rentier.v1.game_pb2 import CONTROL_OUTSIDE
from rentier.v1.tournament_service_pb2 import DirectResponse

MOST_TEXT_CHARS = 1000
MOST_OWN_ACTS = 20
_LONGEST_ADDED_MS = 7 * 86_400_000
_NEEDS_A_REASON = ("disqualify", "fine", "rule", "replay", "correct", "cancel", "protest", "answer_protest")
_FOR_A_LONE_GAME = (
    "advance",
    "announce",
    "pause",
    "resume",
    "add_time",
    "fine",
    "rule",
    "cancel",
    "export_links",
    "reissue_link",
)


def first_answer(state: TournamentState, act: Act) -> DirectResponse | None:
    """None unless the act is a repeat."""
    if (first := state.by_request.get((act.by, act.request_id))) is None:
        return None
    if (first.act.WhichOneof("kind"), first.act.why) != (act.WhichOneof("kind"), act.why):
        raise ConflictError(
            f"That request id has been used for another act, in record {first.seq}.", "REQUEST_ID_REUSED"
        )
    return DirectResponse(seq=first.seq, entered=first.act.enter.entered)


def changes_anything(state: TournamentState, act: Act, now_ms: int) -> bool:
    """Raises `InputError` for an act that cannot be done."""
    if (kind := act.WhichOneof("kind")) in (None, "create"):
        raise InputError("The act is empty, or of an unknown kind.")
    if max(len(act.why), len(act.announce.text)) > MOST_TEXT_CHARS:
        raise LimitError(f"A reason or an announcement has at most {MOST_TEXT_CHARS:,} characters.", "TEXT_LIMIT")
    if kind in _NEEDS_A_REASON and not act.why.strip():
        raise InputError("This act needs a reason, for the log: say why.", "REASON_NEEDED")
    if state.terms.format == SINGLE and kind not in _FOR_A_LONE_GAME:
        raise InputError("That is done only in a tournament, and this is a lone game.")
    if act.own and state.own_acts[getattr(act, str(kind)).player] >= MOST_OWN_ACTS:
        raise LimitError(f"A player has {MOST_OWN_ACTS} acts in a tournament; ask a director.", "ACT_LIMIT")
    return kind not in _CHECKS or _CHECKS[kind](state, act, now_ms)


def entrant_called(state: TournamentState, player: str) -> int:
    number = state.number_of.get(player, state.number_by_name.get(fold(player)))
    if number is None:
        raise NotFoundError(f"Tournament {state.id} has no entrant {player[:100]!r}.")
    return number


def _game(state: TournamentState, game_id: str) -> TableGame:
    if (game := state.games.get(game_id)) is None:
        raise NotFoundError(f"Tournament {state.id} has no game {game_id[:80]!r} that has begun.")
    if game.replaced:
        raise ConflictError(f"Game {game_id} does not count, as its table has been replayed.", "GAME_REPLACED")
    return game


def _check_in(state: TournamentState, act: Act, now_ms: int) -> bool:
    number = entrant_called(state, act.check_in.player)
    act.check_in.player, status = state.id_of(number), state.competition.status(number)
    if status in ("eliminated", "disqualified"):
        raise ConflictError(f"{state.name_of(act.check_in.player)} has been {status}.", "PLAYER_OUT")
    if status == "waiting":
        require_a_round_to_enter(state)
    return status != "in"


def _take_out(state: TournamentState, act: Act, now_ms: int) -> bool:
    removal = act.withdraw if act.HasField("withdraw") else act.disqualify
    number = entrant_called(state, removal.player)
    removal.player = state.id_of(number)
    removal.game_id = next((game.id for game in state.in_play.values() if number in game.seats), "")
    status = state.competition.status(number)
    return status == "in" if act.HasField("withdraw") else status != "disqualified"


def _advance(state: TournamentState, act: Act, now_ms: int) -> bool:
    if (hold := hold_on(state, now_ms)) and hold.reason:
        raise ConflictError(hold.sentence, hold.reason)
    if state.has_too_few_players and not act.advance.end_early:
        advice = (
            f"Check players in, or end the tournament early with `rentier tournament start {state.id} --end-early`."
        )
        raise ConflictError(f"{too_few_players(state)} {advice}", "TOO_FEW_ENTRANTS")
    if act.advance.end_early and state.competition.has_next_round:
        raise ConflictError("The next round has enough players, so the tournament cannot end early.", "ROUND_IS_DUE")
    return True


def _schedule(state: TournamentState, act: Act, now_ms: int) -> bool:
    wanted, begun = act.schedule, state.competition.round
    check_time(wanted.time_ms)
    if not 1 <= wanted.round <= MOST_ROUNDS:
        raise InputError(f"A round is from 1 to {MOST_ROUNDS}, not {wanted.round}.")
    if wanted.round <= begun:
        raise ConflictError(f"Round {wanted.round} has begun already.", "ROUND_BEGUN")
    if state.starts_ms.get(wanted.round, 0) == wanted.time_ms:
        return False
    require_ahead(wanted.round, wanted.time_ms, now_ms)
    to_come = {round_: time_ms for round_, time_ms in state.starts_ms.items() if round_ > begun}
    check_start(wanted.round, wanted.time_ms, to_come, last_round_of(state))
    if wanted.round == 1 and 0 < state.opening.admission.expires_ms <= wanted.time_ms:
        raise InputError("A tournament must start within a year of being made; make a new one for that date.")
    return True


def _announce(state: TournamentState, act: Act, now_ms: int) -> bool:
    if not act.announce.text.strip():
        raise InputError("An announcement needs a text.")
    return True


def _add_time(state: TournamentState, act: Act, now_ms: int) -> bool:
    added = act.add_time
    if not 0 < added.span_ms <= _LONGEST_ADDED_MS:
        raise InputError("The time to be added must be more than none, and at most a week.")
    if not state.terms.HasField("clock"):
        raise ConflictError("This tournament has no clock.", "NO_CLOCK")
    games = [_game(state, added.game_id)] if added.game_id else list(state.in_play.values())
    if added.player:
        number = entrant_called(state, added.player)
        added.player, games = state.id_of(number), [game for game in games if number in game.seats]
    if not any(game.id in state.in_play for game in games):
        raise ConflictError("No such game is in play.", "NOT_IN_PLAY")
    return True


def _fine(state: TournamentState, act: Act, now_ms: int) -> bool:
    fine, number = act.fine, entrant_called(state, act.fine.player)
    fine.player = state.id_of(number)
    game = next((game for game in state.in_play.values() if number in game.seats), None)
    if game is None:
        raise ConflictError(f"{state.name_of(fine.player)} is not playing a game just now.", "NOT_IN_PLAY")
    has_people = any(state.entries[seat].entrant.control == CONTROL_OUTSIDE for seat in game.seats)
    if not (has_people and state.terms.HasField("clock")):
        raise ConflictError(f"Game {game.id} waits for nobody, so it has no table manners to fine.", "NO_CLOCK")
    fine.game_id = game.id
    return True


def _rule(state: TournamentState, act: Act, now_ms: int) -> bool:
    game = _game(state, act.rule.game_id)
    if game.result:
        raise ConflictError(f"Game {game.id} has a result; correct that instead.", "NOT_IN_PLAY")
    _put_as_ids(state, game, act.rule.ranking)
    return True


def _correct(state: TournamentState, act: Act, now_ms: int) -> bool:
    game = _game(state, act.correct.game_id)
    if game.result is None:
        raise ConflictError(f"Game {game.id} is in play; rule on it instead.", "STILL_IN_PLAY")
    _put_as_ids(state, game, act.correct.ranking)
    return list(act.correct.ranking) != [each for each in game.result.ranking if each not in game.result.absent]


def _put_as_ids(state: TournamentState, game: TableGame, ranking: MutableSequence[str]) -> None:
    numbers = [entrant_called(state, player) for player in ranking]
    if len(set(numbers)) < len(numbers) or not set(numbers) <= set(game.seats):
        players = ", ".join(state.name_of(state.id_of(number)) for number in game.seats)
        raise InputError(f"The ranking must name players of game {game.id}, each once: {players}.")
    ranking[:] = map(state.id_of, numbers)


def _replay(state: TournamentState, act: Act, now_ms: int) -> bool:
    game = _game(state, act.replay.game_id)
    if game.round < state.competition.round:
        raise ConflictError("A later round has been seated, so that result can only be corrected.", "ROUND_BEGUN")
    act.replay.game_id = state.tables[game.round, game.table][-1].id  # the one that may have to be stopped
    return True


def _protest(state: TournamentState, act: Act, now_ms: int) -> bool:
    protest, number = act.protest, entrant_called(state, act.protest.player)
    protest.player = state.id_of(number)
    if number not in _game(state, protest.game_id).seats:
        raise InputError(f"{state.name_of(protest.player)} did not play in game {protest.game_id}.")
    if act.own and any(record.act.protest.player == protest.player for record in state.protests.values()):
        raise ConflictError("Your last protest has not been answered yet.", "PROTEST_OPEN")
    return True


def _answer(state: TournamentState, act: Act, now_ms: int) -> bool:
    if act.answer_protest.protest not in state.protests:
        raise NotFoundError(f"There is no open protest {act.answer_protest.protest}.")
    return True


def _reissue(state: TournamentState, act: Act, now_ms: int) -> bool:
    act.reissue_link.player = state.id_of(entrant_called(state, act.reissue_link.player))
    return True


_CHECKS: dict[str, Callable[[TournamentState, Act, int], bool]] = {
    "open_registration": lambda state, act, now_ms: not state.registering,
    "close_registration": lambda state, act, now_ms: state.registering,
    "pause": lambda state, act, now_ms: not state.paused,
    "resume": lambda state, act, now_ms: state.paused,
    "check_in": _check_in,
    "withdraw": _take_out,
    "disqualify": _take_out,
    "advance": _advance,
    "schedule": _schedule,
    "announce": _announce,
    "add_time": _add_time,
    "fine": _fine,
    "rule": _rule,
    "correct": _correct,
    "replay": _replay,
    "protest": _protest,
    "answer_protest": _answer,
    "reissue_link": _reissue,
}
