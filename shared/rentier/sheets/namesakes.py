"""Entrants who share a name: a mistake, unless an id or an e-mail address tells them apart."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count

from rentier.sheets.problems import Problem, counted, quoted
from rentier.sheets.signups import SignUp


class Namesakes:
    def __init__(self, signups: Sequence[SignUp]) -> None:
        by_name: dict[str, list[SignUp]] = {}
        for signup in signups:
            by_name.setdefault(signup.name.casefold(), []).append(signup)
        self._names = by_name.keys()
        self._groups = [group for group in by_name.values() if len(group) > 1]

    def problems(self) -> Iterator[Problem]:
        for group in self._groups:
            by_id = _not_told_apart({each.row: each.id for each in group})
            by_email = _not_told_apart({each.row: each.email for each in group})
            if rows := min(by_id, by_email, key=len):
                yield Problem(
                    rows[0],
                    f"{counted('row', rows)} have the same name, {quoted(group[0].name)}; "
                    "remove or rename one, or tell them apart in an id or email column",
                )

    def public_names(self) -> dict[int, str]:
        """By row, for each namesake but the first. A number is passed over if someone signed up with it."""
        names = {}
        for first, *later in self._groups:
            free = (number for number in count(2) if f"{first.name.casefold()} ({number})" not in self._names)
            for signup in later:
                names[signup.row] = f"{signup.name} ({next(free)})"
        return names


def _not_told_apart(marks: dict[int, str]) -> list[int]:
    times = Counter(marks.values())
    # A row without a mark could be any of the others.
    return [row for row, mark in marks.items() if "" in times or times[mark] > 1]
