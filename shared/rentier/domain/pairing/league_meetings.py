"""Pairs a league at tables of more than two, one round at a time, from who has met whom.

Sets of entrants are the bits of an integer, which makes a round of 300 take milliseconds.
"""

from collections.abc import Collection, Sequence

from rentier.domain.pairing.tables import table_sizes

# A prime above any league's size, so that it scatters every field.
_STRIDE = 7919


class LeagueMeetings:
    """Entrants are known inside by their place in `roster`."""

    def __init__(self, roster: Sequence[int]) -> None:
        self._roster = roster
        self._place = {entrant: place for place, entrant in enumerate(roster)}
        # For each number of times from one, and each entrant, those whom they have met at least that often.
        self._met = [[0] * len(roster)]
        self.rounds = 0

    def note_round(self, tables: Sequence[Sequence[int]]) -> None:
        self.rounds += 1
        for seats in tables:
            places = [self._place[each] for each in seats if each in self._place]
            table = sum(1 << place for place in places)
            for place in places:
                again = table ^ 1 << place
                for met in self._met:
                    met[place], again = met[place] | again, met[place] & again
                    if not again:
                        break
                else:
                    self._met.append([again if each == place else 0 for each in range(len(self._roster))])

    def next_round(self, present: Collection[int], size: int, most: int) -> list[tuple[int, ...]]:
        places = [place for place, each in enumerate(self._roster) if each in present]
        # Who has met the fewest chooses first, while there is most choice.
        places.sort(key=lambda place: self._met[0][place].bit_count())
        waiting, heads, tables = sum(1 << place for place in places), iter(places), []
        for seats in table_sizes(len(places), size, most):
            table = [next(place for place in heads if waiting >> place & 1)]
            waiting ^= 1 << table[0]
            while len(table) < seats:
                table.append(self._least_known(table, waiting))
                waiting ^= 1 << table[-1]
            tables.append(table)
        return [tuple(self._roster[place] for place in table) for table in tables]

    def _least_known(self, table: Sequence[int], waiting: int) -> int:
        for met in reversed(self._met):
            for place in table:
                waiting = waiting & ~met[place] or waiting
        # Always taking the lowest splits some fields, such as 128, into groups that never meet.
        start = (table[-1] * _STRIDE + self.rounds**2) % len(self._roster)
        waiting = waiting >> start << start or waiting
        return (waiting & -waiting).bit_length() - 1
