"""Keeps what programs print in the private store: every trial's output, and that of each entrant's latest matches."""

from collections.abc import Iterable

from rentier.domain.ladder.state import LadderState
from rentier.ladder.private_store import PrivateStore
from rentier.v1.ladder_log_pb2 import MATCH_KIND_TRIAL, Match, MatchEnded
from rentier.v1.ladder_pb2 import ProgramOutput, Version
from rentier.v1.ladder_service_pb2 import StoredOutput

# For matches with a failure and for those without, apart, so that good games never push a rare crash out.
_MATCHES_KEPT = 20
_MOST_CHARS = 16_000
_KINDS = _TRIAL, _FAILED, _PLAYED = "trial", "failed", "played"


async def store_outputs(
    store: PrivateStore, state: LadderState, match: Match, ended: MatchEnded, outputs: Iterable[ProgramOutput]
) -> None:
    by_version = {version: StoredOutput(match=match.number) for version in match.versions if version not in state.house}
    for output in outputs:
        if stored := by_version.get(output.version):
            stored.outputs.add(version=output.version, game_id=output.game_id, text=output.text[-_MOST_CHARS:])
    at_fault, values = {failure.version for failure in ended.failures}, dict[str, bytes]()
    for version, stored in by_version.items():
        kind = _TRIAL if match.kind == MATCH_KIND_TRIAL else _FAILED if version in at_fault else _PLAYED
        prefix = _prefix(state.id, state.versions[version], kind)
        if kind != _TRIAL:
            values |= dict.fromkeys((await store.keys(prefix))[: 1 - _MATCHES_KEPT], b"")
        values[f"{prefix}{match.number:010}"] = stored.SerializeToString()
    await store.put(values)


async def read_outputs(store: PrivateStore, ladder_id: str, version: Version, match: int) -> list[ProgramOutput]:
    for kind in _KINDS:
        for value in (await store.get(f"{_prefix(ladder_id, version, kind)}{match:010}")).values():
            return [output for output in StoredOutput.FromString(value).outputs if output.version == version.version]
    return []


def _prefix(ladder_id: str, version: Version, kind: str) -> str:
    return f"{ladder_id}/output/{version.player_id}/{kind}/"
