"""The kinds of fault, and how often each strikes in one run."""

from enum import StrEnum


class Fault(StrEnum):
    CRASH = "process crashed"
    STOP = "process stopped gracefully"
    FREEZE = "process frozen"
    WOKE_REPLACED = "frozen owner woke after a takeover"
    FENCED = "stale owner's write fenced"
    REBALANCE = "partitions rebalanced"
    CLOCK_BACK = "wall clock set back"
    CLOCK_FORWARD = "wall clock set forward"
    APPEND_FAILED = "append failed"
    APPEND_UNANSWERED = "append stored, answer lost"
    APPEND_LATE = "commit arrived after its failure"
    READ_FAILED = "read of the log failed"
    LOG_SLOW = "log delayed"
    CHECKPOINT_LOST = "checkpoint thrown away"
    DATABASE_FAILED = "transaction failed"
    DATABASE_UNANSWERED = "transaction stored, answer lost"
    TABLES_DROPPED = "projection dropped"
    TABLES_REBUILT = "projection rebuilt"
    CALL_LOST = "call lost"
    CALL_UNANSWERED = "call done, answer lost"
    CALL_DUPLICATED = "call duplicated"
    CALL_DELAYED = "call delayed"
    STREAM_CUT = "stream cut"
    CLIENT_VANISHED = "client vanished"
    CLIENT_SILENT = "client left a prompt unanswered"
    CLIENT_REPEATED = "client repeated an acknowledged move"
    CLIENT_RETRIED = "client retried a call"
    POST_FAILED = "webhook's post failed"


# The chance at each opportunity. The other kinds are the nemesis's, are steps of the clock, or follow from these.
_USUAL_CHANCES = {
    Fault.APPEND_FAILED: 0.025,
    Fault.APPEND_UNANSWERED: 0.025,
    Fault.APPEND_LATE: 0.025,
    Fault.READ_FAILED: 0.004,
    Fault.LOG_SLOW: 0.004,
    Fault.CHECKPOINT_LOST: 0.3,
    Fault.DATABASE_FAILED: 0.015,
    Fault.DATABASE_UNANSWERED: 0.025,
    Fault.CALL_LOST: 0.015,
    Fault.CALL_UNANSWERED: 0.03,
    Fault.CALL_DUPLICATED: 0.05,
    Fault.CALL_DELAYED: 0.02,
    Fault.STREAM_CUT: 0.05,
    Fault.CLIENT_VANISHED: 0.08,
    Fault.CLIENT_SILENT: 0.25,
    Fault.CLIENT_REPEATED: 0.2,
    Fault.POST_FAILED: 0.2,
}


def chances(random):
    """Each run leaves some kinds out, since one that is always there can hide what another would do."""
    return {fault: chance * random.choice((0, 0, 1, 1, 1, 3)) for fault, chance in _USUAL_CHANCES.items()}
