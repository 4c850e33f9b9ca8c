"""Divides a number of entrants into tables."""

FULL_TABLE = 4
LARGEST_TABLE = 6


def table_sizes(entrants: int, size: int = FULL_TABLE, most: int = LARGEST_TABLE) -> list[int]:
    """Full tables, then odd ones for the rest, none over `most`. Only at tables of two can one be left over."""
    return [seats for seats, count in table_counts(entrants, size, most) for _ in range(count)]


def table_counts(entrants: int, size: int, most: int = LARGEST_TABLE) -> list[tuple[int, int]]:
    """The same as pairs of a size and how many tables have it, which costs no more for a large field."""
    if entrants < 2:
        raise ValueError(f"A round needs at least 2 entrants, not {entrants}.")
    full, left = divmod(entrants, size)
    if size == 2 or not left:
        return [(size, full)]
    if left == 1 and size < most:
        return [(size, full - 1), (size + 1, 1)]
    fewest, larger = divmod(entrants, full + 1)
    return [(fewest + 1, larger), (fewest, full + 1 - larger)]
