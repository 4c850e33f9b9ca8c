"""The tables of a ladder's final, which anybody can work out from its log."""

from hashlib import sha256

from rentier.domain.ladder.state import LadderState


def table_count(state: LadderState) -> int:
    return _tables_per_round(state) * state.settings.final_rounds


def versions_at(state: LadderState, table: int) -> list[int]:
    """Each round shuffles the finalists. House bots take the seats that are left, and those of the disqualified."""
    assert state.final_began
    tables, seed = _tables_per_round(state), state.final_began.previous_hash
    round_, place = divmod(table - 1, tables)

    def lot(version: int) -> bytes:
        return sha256(seed + f"{round_}/{version}".encode()).digest()

    dealt = sorted(state.final_began.final_began.versions, key=lot)[place::tables]
    seated = [version for version in dealt if state.versions[version].chosen]
    return (seated + sorted(state.house, key=lot))[: state.settings.table_size]


def _tables_per_round(state: LadderState) -> int:
    finalists = len(state.final_began.final_began.versions) if state.final_began else 0
    return -(-finalists // state.settings.table_size)
