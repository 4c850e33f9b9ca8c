"""Puts a tournament's terms and acts into words."""

from datetime import UTC, datetime

from rentier.domain.tournament.state import TournamentState
from rentier.text.words import counted, listed
from rentier.v1.act_pb2 import Act

_LAST_TIME_S = 253_402_300_799
_PLAIN = {
    "create": "made the tournament",
    "open_registration": "opened registration",
    "close_registration": "closed registration",
    "advance": "moved the tournament on",
    "pause": "paused the tournament",
    "resume": "ended the pause",
    "cancel": "called the tournament off",
    "export_links": "exported the personal links",
}
_TO_A_PLAYER = {
    "check_in": "checked {} in",
    "withdraw": "withdrew {}",
    "disqualify": "disqualified {}",
    "reissue_link": "gave {} a new link",
}


def terms_in_words(state: TournamentState) -> str:
    """Those that turn results into standings, for the sizes of table that were played."""
    sizes, plan = sorted({len(game.seats) for game in state.games.values()}), state.plan
    points = [
        f"{'-'.join(map(str, each.by_place))} points" for each in state.terms.points if len(each.by_place) in sizes
    ]
    missed = [f"{plan.missed_round_points} for a missed round"] * bool(plan.missed_round_points)
    formats = " then ".join(stage.format for stage in plan.stages)
    return "; ".join([formats, *points, *missed, f"ties by {', '.join(plan.tie_breaks)}"])


def act_in_words(state: TournamentState, act: Act) -> str:
    if act.advance.end_early:
        return "ended the tournament early, as fewer than two players were left"
    kind = act.WhichOneof("kind") or ""
    if kind in _TO_A_PLAYER:
        return _TO_A_PLAYER[kind].format(state.name_of(getattr(act, kind).player))
    match kind:
        case "enter" if act.enter.updated:
            updated = f"updated the address or id of {counted(act.enter.updated, 'entrant')}"
            return f"entered {counted(act.enter.entered, 'player')}, and {updated}" if act.enter.entered else updated
        case "enter":
            return f"entered {counted(act.enter.entered, 'player')}"
        case "schedule" if act.schedule.time_ms:
            return f"set round {act.schedule.round} for {time_in_words(act.schedule.time_ms)}"
        case "schedule":
            return f"took away the set time of round {act.schedule.round}"
        case "announce":
            return f"announced: {act.announce.text}"
        case "add_time":
            added = act.add_time
            whom = state.name_of(added.player) if added.player else "every player"
            return f"gave {whom} {added.span_ms / 1000:g} s more in {added.game_id or 'play'}"
        case "fine":
            return f"fined {state.name_of(act.fine.player)} in game {act.fine.game_id}"
        case "rule":
            return f"stopped game {act.rule.game_id}, and ruled {_result(state, act.rule)}"
        case "correct":
            return f"corrected game {act.correct.game_id} to {_result(state, act.correct)}"
        case "replay":
            return f"had the table of game {act.replay.game_id} played again"
        case "protest":
            protest = act.protest
            return f"protested for {state.name_of(protest.player)} at record {protest.seq} of game {protest.game_id}"
        case "answer_protest":
            return f"{'upheld' if act.answer_protest.upheld else 'turned down'} protest {act.answer_protest.protest}"
    return _PLAIN[kind]


def time_in_words(time_ms: int) -> str:
    """A log from another host can hold any number."""
    return f"{datetime.fromtimestamp(min(max(time_ms // 1000, 0), _LAST_TIME_S), UTC):%Y-%m-%d %H:%M:%S} UTC"


def score_nothing(names: list[str]) -> str:
    """Empty if there are none."""
    return f"{listed(names)} {'score' if names[1:] else 'scores'} nothing" if names else ""


def _result(state: TournamentState, ruling: Act.Rule | Act.Correct) -> str:
    if not ruling.ranking:
        return "a void table"
    seated = map(state.id_of, state.games[ruling.game_id].seats)
    left_out = score_nothing([state.name_of(each) for each in seated if each not in ruling.ranking])
    return f"the order {', '.join(map(state.name_of, ruling.ranking))}{f'; {left_out}' if left_out else ''}"
