"""Merges the rows of somebody who signed up twice, and numbers different people who share a name."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count

from rentier.reports.sheets.problems import Problem, named, quoted
from rentier.reports.sheets.sheet import SheetEntrant
from rentier.text.names import name_words
from rentier.text.words import fold

_DETAILS = ("id", "bot", "club", "rating")


def without_repeats(entrants: Sequence[SheetEntrant], problems: list[Problem], notes: list[str]) -> list[SheetEntrant]:
    """Rows with the same name and address become one. Which is the newer is unknown, so they must not disagree."""
    people, repeats = [each for each in entrants if not each.email], []
    for rows in _grouped((x for x in entrants if x.email), lambda x: (name_words(x.name), x.address)):
        first, *later = rows
        values = {key: {getattr(each, key) for each in rows} - {None, ""} for key in _DETAILS} if later else {}
        if clash := next((key for key, given in values.items() if len(given) > 1), None):
            cause = f"have the same name and address, {quoted(first.name)}, but not the same {clash}"
            problems.append(_problem([x.row for x in rows], f"{cause}; remove one, or rename one if they are two"))
        elif later:
            name = min(each.name for each in rows)  # whatever the order of the rows
            first = replace(first, name=name, public_name=name, **{key: x.pop() for key, x in values.items() if x})
            first = replace(first, written_id=max((each.written_id for each in rows), key=len))
            repeats += [each.row for each in later]
        people.append(first)
    if repeats:
        notes.append(f"Skipped {named('row', sorted(repeats))}: the same name and address as an earlier row.")
    by_address = _grouped((x for x in people if x.email), lambda x: x.address)
    if sharing := sorted(each.row for rows in by_address if len(rows) > 1 for each in rows):
        notes.append(f"Took {named('row', sharing)} for different people, as they share an address but not a name.")
    return sorted(people, key=lambda each: each.row)


def not_told_apart(entrants: Sequence[SheetEntrant]) -> Iterator[Problem]:
    for group in _namesakes(entrants):
        by_id, by_address = _alike({x.row: x.id for x in group}), _alike({x.row: x.address for x in group})
        same_name = f"have the same name, {quoted(group[0].name)}"
        if rows := min(by_id, by_address, key=len):
            yield _problem(rows, f"{same_name}; remove or rename one, or tell them apart in an id or email column")
        elif rows := _alike({x.row: x.id for x in group if x.id}):
            yield _problem(rows, f"{same_name}, and the same id; remove one, or correct the id")


def numbered(entrants: Sequence[SheetEntrant]) -> list[SheetEntrant]:
    """Namesakes are numbered in the order of their ids, or else addresses, so sorting the sheet changes nothing."""
    return _numbered(entrants, lambda each: each.order)


def numbered_by_row(entrants: Sequence[SheetEntrant]) -> list[SheetEntrant]:
    """Numbers namesakes in row order, to find a stored tournament whose id was derived from such names."""
    return _numbered(entrants, lambda each: (each.row,))


def _numbered(
    entrants: Sequence[SheetEntrant], order: Callable[[SheetEntrant], tuple[int | str, ...]]
) -> list[SheetEntrant]:
    """A number is passed over if someone signed up with it."""
    in_use, names = {fold(each.name) for each in entrants}, {}
    for group in _namesakes(entrants):
        first, *later = sorted(group, key=order)
        free = (number for number in count(2) if fold(f"{first.name} ({number})") not in in_use)
        names[first.row] = first.name
        names |= {each.row: f"{each.name} ({next(free)})" for each in later}
    return [replace(each, public_name=names[each.row]) if each.row in names else each for each in entrants]


def _namesakes(entrants: Iterable[SheetEntrant]) -> list[list[SheetEntrant]]:
    return [group for group in _grouped(entrants, lambda each: fold(each.name)) if len(group) > 1]


def _grouped(entrants: Iterable[SheetEntrant], key: Callable[[SheetEntrant], object]) -> Iterable[list[SheetEntrant]]:
    groups: dict[object, list[SheetEntrant]] = {}
    for entrant in entrants:
        groups.setdefault(key(entrant), []).append(entrant)
    return groups.values()


def _alike(marks: dict[int, str]) -> list[int]:
    times = Counter(marks.values())
    # A row without a mark could be any of the others.
    return [row for row, mark in marks.items() if "" in times or times[mark] > 1]


def _problem(rows: Sequence[int], cause: str) -> Problem:
    return Problem(rows[0], f"{named('row', rows)} {cause}")
