"""How a field divides into tables."""

FULL_TABLE = 4
_ODD_TABLES_BY_REMAINDER = ((), (5,), (3, 3), (3,))


def table_sizes(entrants: int) -> list[int]:
    """Tables of four, then threes or a five for the remainder, so that nobody sits out."""
    if entrants < 2:
        raise ValueError(f"A round needs at least 2 entrants, not {entrants}.")
    if entrants < FULL_TABLE:
        return [entrants]
    odd = _ODD_TABLES_BY_REMAINDER[entrants % FULL_TABLE]
    return [FULL_TABLE] * ((entrants - sum(odd)) // FULL_TABLE) + list(odd)
