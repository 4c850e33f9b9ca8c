"""A game's official result, as JSON and in words."""

from rentier.v1.result_pb2 import GameResult, Ruling


def result_json(result: GameResult) -> dict[str, object]:
    return {
        "state": result.state,
        "ranking": [each.name for each in result.ranking],
        "unplaced": [each.name for each in result.unplaced],
        "ruling": _ruling_json(result.ruling) if result.HasField("ruling") else None,
        "replay": _ruling_json(result.replay) if result.HasField("replay") else None,
        "replayed_as": result.replayed_as or None,
        "final": result.final,
        "note": result.note or None,
    }


def rulings_in_words(result: GameResult) -> str:
    """Who ruled and why, for a table's cell. Empty if nobody did."""
    return "; ".join(filter(None, (result.ruling.text, result.replay.text)))


def _ruling_json(ruling: Ruling) -> dict[str, object]:
    return {"kind": ruling.kind, "by": ruling.by, "why": ruling.why, "time_ms": ruling.time_ms}
