"""Whether an act can be done. Each is put as the log is to have it, with ids in place of names."""

from collections.abc import Callable, MutableSequence

from rentier.course import Course, Game
from rentier.course.agenda import hold_on, too_few_players
from rentier.errors import ConflictError, InputError, LimitError, NotFoundError
from rentier.records.ids import SINGLE
from rentier.story import fold
from rentier.tournament.application import MOST_ROUNDS, check_time, require_ahead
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


def first_answer(course: Course, act: Act) -> DirectResponse | None:
    """None unless the act is a repeat."""
    if (first := course.by_request.get((act.by, act.request_id))) is None:
        return None
    if (first.act.WhichOneof("kind"), first.act.why) != (act.WhichOneof("kind"), act.why):
        raise ConflictError(
            f"That request id has been used for another act, in record {first.seq}.", "REQUEST_ID_REUSED"
        )
    return DirectResponse(seq=first.seq, entered=first.act.enter.entered)


def changes_anything(course: Course, act: Act, now_ms: int) -> bool:
    """Raises `InputError` for an act that cannot be done."""
    if (kind := act.WhichOneof("kind")) in (None, "create"):
        raise InputError("The act is empty, or of an unknown kind.")
    if max(len(act.why), len(act.announce.text)) > MOST_TEXT_CHARS:
        raise LimitError(f"A reason or an announcement has at most {MOST_TEXT_CHARS:,} characters.", "TEXT_LIMIT")
    if kind in _NEEDS_A_REASON and not act.why.strip():
        raise InputError("This act needs a reason, for the log: say why.", "REASON_NEEDED")
    if course.terms.format == SINGLE and kind not in _FOR_A_LONE_GAME:
        raise InputError("That is done only in a tournament, and this is a lone game.")
    if act.own and course.own_acts[getattr(act, str(kind)).player] >= MOST_OWN_ACTS:
        raise LimitError(f"A player has {MOST_OWN_ACTS} acts in a tournament; ask a director.", "ACT_LIMIT")
    return _CHECKS.get(str(kind), _always)(course, act, now_ms)


def entrant_called(course: Course, player: str) -> int:
    number = course.number_of.get(player, course.number_by_name.get(fold(player)))
    if number is None:
        raise NotFoundError(f"Tournament {course.id} has no entrant {player[:100]!r}.")
    return number


def _game(course: Course, game_id: str) -> Game:
    if (game := course.games.get(game_id)) is None:
        raise NotFoundError(f"Tournament {course.id} has no game {game_id[:80]!r} that has begun.")
    if game.replaced:
        raise ConflictError(f"Game {game_id} does not count, as its table has been replayed.", "GAME_REPLACED")
    return game


def _always(course: Course, act: Act, now_ms: int) -> bool:
    return True


def _check_in(course: Course, act: Act, now_ms: int) -> bool:
    number = entrant_called(course, act.check_in.player)
    act.check_in.player, status = course.id_of(number), course.competition.status(number)
    if status in ("eliminated", "disqualified"):
        raise ConflictError(f"{course.name_of(act.check_in.player)} has been {status}.", "PLAYER_OUT")
    last_round = course.regulations.last_entry_round
    if status == "waiting" and (not course.competition.takes_entries or 0 < last_round <= course.competition.round):
        raise ConflictError("The last round that can be entered has begun.", "ENTRIES_CLOSED")
    return status != "in"


def _take_out(course: Course, act: Act, now_ms: int) -> bool:
    order = act.withdraw if act.HasField("withdraw") else act.disqualify
    number = entrant_called(course, order.player)
    order.player = course.id_of(number)
    order.game_id = next((game.id for game in course.in_play.values() if number in game.seats), "")
    status = course.competition.status(number)
    return status == "in" if act.HasField("withdraw") else status != "disqualified"


def _advance(course: Course, act: Act, now_ms: int) -> bool:
    if (hold := hold_on(course, now_ms)) and hold.reason:
        raise ConflictError(hold.sentence, hold.reason)
    if course.has_too_few_players and not act.advance.end_early:
        advice = "Check players in, or end the tournament early with `rentier tournament start --end-early`."
        raise ConflictError(f"{too_few_players(course)} {advice}", "TOO_FEW_ENTRANTS")
    if act.advance.end_early and course.competition.has_next_round:
        raise ConflictError("The next round has enough players, so the tournament cannot end early.", "ROUND_IS_DUE")
    return True


def _schedule(course: Course, act: Act, now_ms: int) -> bool:
    wanted, begun = act.schedule, course.competition.round
    check_time(wanted.time_ms)
    if not 1 <= wanted.round <= MOST_ROUNDS:
        raise InputError(f"A round is from 1 to {MOST_ROUNDS}, not {wanted.round}.")
    if wanted.round <= begun:
        raise ConflictError(f"Round {wanted.round} has begun already.", "ROUND_BEGUN")
    if course.starts_ms.get(wanted.round, 0) == wanted.time_ms:
        return False
    require_ahead(wanted.round, wanted.time_ms, now_ms)
    if wanted.round == 1 and 0 < course.opening.admission.expires_ms <= wanted.time_ms:
        raise InputError("A tournament must start within a year of being made; make a new one for that date.")
    return True


def _announce(course: Course, act: Act, now_ms: int) -> bool:
    if not act.announce.text.strip():
        raise InputError("An announcement needs a text.")
    return True


def _add_time(course: Course, act: Act, now_ms: int) -> bool:
    added = act.add_time
    if not 0 < added.span_ms <= _LONGEST_ADDED_MS:
        raise InputError("The time to be added must be more than none, and at most a week.")
    if not course.terms.HasField("clock"):
        raise ConflictError("This tournament has no clock.", "NO_CLOCK")
    games = [_game(course, added.game_id)] if added.game_id else list(course.in_play.values())
    if added.player:
        number = entrant_called(course, added.player)
        added.player, games = course.id_of(number), [game for game in games if number in game.seats]
    if not any(game.id in course.in_play for game in games):
        raise ConflictError("No such game is in play.", "NOT_IN_PLAY")
    return True


def _fine(course: Course, act: Act, now_ms: int) -> bool:
    fine, number = act.fine, entrant_called(course, act.fine.player)
    fine.player = course.id_of(number)
    game = next((game for game in course.in_play.values() if number in game.seats), None)
    if game is None:
        raise ConflictError(f"{course.name_of(fine.player)} is not playing a game just now.", "NOT_IN_PLAY")
    has_people = any(course.entries[seat].entrant.control == CONTROL_OUTSIDE for seat in game.seats)
    if not (has_people and course.terms.HasField("clock")):
        raise ConflictError(f"Game {game.id} waits for nobody, so it has no table manners to fine.", "NO_CLOCK")
    fine.game_id = game.id
    return True


def _rule(course: Course, act: Act, now_ms: int) -> bool:
    game = _game(course, act.rule.game_id)
    if game.result:
        raise ConflictError(f"Game {game.id} has a result; correct that instead.", "NOT_IN_PLAY")
    _put_as_ids(course, game, act.rule.ranking)
    return True


def _correct(course: Course, act: Act, now_ms: int) -> bool:
    game = _game(course, act.correct.game_id)
    if game.result is None:
        raise ConflictError(f"Game {game.id} is in play; rule on it instead.", "STILL_IN_PLAY")
    _put_as_ids(course, game, act.correct.ranking)
    return list(act.correct.ranking) != [each for each in game.result.ranking if each not in game.result.absent]


def _put_as_ids(course: Course, game: Game, ranking: MutableSequence[str]) -> None:
    numbers = [entrant_called(course, player) for player in ranking]
    if len(set(numbers)) < len(numbers) or not set(numbers) <= set(game.seats):
        players = ", ".join(course.name_of(course.id_of(number)) for number in game.seats)
        raise InputError(f"The ranking must name players of game {game.id}, each once: {players}.")
    ranking[:] = map(course.id_of, numbers)


def _replay(course: Course, act: Act, now_ms: int) -> bool:
    game = _game(course, act.replay.game_id)
    if game.round < course.competition.round:
        raise ConflictError("A later round has been seated, so that result can only be corrected.", "ROUND_BEGUN")
    act.replay.game_id = course.tables[game.round, game.table][-1].id  # the one that may have to be stopped
    return True


def _protest(course: Course, act: Act, now_ms: int) -> bool:
    protest, number = act.protest, entrant_called(course, act.protest.player)
    protest.player = course.id_of(number)
    if number not in _game(course, protest.game_id).seats:
        raise InputError(f"{course.name_of(protest.player)} did not play in game {protest.game_id}.")
    if act.own and any(record.act.protest.player == protest.player for record in course.protests.values()):
        raise ConflictError("Your last protest has not been answered yet.", "PROTEST_OPEN")
    return True


def _answer(course: Course, act: Act, now_ms: int) -> bool:
    if act.answer_protest.protest not in course.protests:
        raise NotFoundError(f"There is no open protest {act.answer_protest.protest}.")
    return True


def _reissue(course: Course, act: Act, now_ms: int) -> bool:
    act.reissue_link.player = course.id_of(entrant_called(course, act.reissue_link.player))
    return True


_CHECKS: dict[str, Callable[[Course, Act, int], bool]] = {
    "open_registration": lambda course, act, now_ms: not course.registering,
    "close_registration": lambda course, act, now_ms: course.registering,
    "pause": lambda course, act, now_ms: not course.paused,
    "resume": lambda course, act, now_ms: course.paused,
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
