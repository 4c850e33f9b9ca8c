"""The director's commands that send a single act, such as `rentier ladder deadline`."""

from typing import Any

from rentier.cli.directing.session import Session
from rentier.cli.directing.times import in_words, typed_moment_ms
from rentier.cli.ladders.overview import about, is_over, state_of, warn_if_no_server
from rentier.errors import InputError
from rentier.platform.clock import system_clock
from rentier.v1.ladder_log_pb2 import LadderAct
from rentier.v1.ladder_pb2 import DirectLadderRequest

# The server takes any time that has passed for its own present, which this machine's clock may not agree with.
_LONG_AGO_MS = 1


async def do(session: Session, id_: str, sentence: str, act: dict[str, Any]) -> None:
    ladder = (await session.ask(DirectLadderRequest(ladder_id=id_, act=LadderAct(why=session.why, **act)))).ladder
    session.tell(about(ladder), sentence or f"{ladder.name}: {state_of(ladder)}.")
    if not is_over(ladder):
        warn_if_no_server(session)


def deadline_ms(id_: str, when: str) -> int:
    if (word := when.strip().casefold()) in ("now", "none"):
        return _LONG_AGO_MS if word == "now" else 0
    now_ms = system_clock()
    try:
        time_ms = typed_moment_ms(when, now_ms)
    except ValueError:
        raise InputError(f'A deadline is such as "2030-03-01 23:59", +2w, now or none, not {when[:40]!r}.') from None
    if time_ms <= now_ms:
        raise InputError(f"{in_words(time_ms)} is past; `rentier ladder deadline {id_} now` begins the final.")
    return time_ms
