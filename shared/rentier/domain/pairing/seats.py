"""Orders the seats at a table, so that everybody gets each seat about equally often."""

from collections.abc import Sequence

from rentier.domain.pairing.tables import LARGEST_TABLE


class Seats:
    """Where each entrant has sat."""

    def __init__(self) -> None:
        self._times: list[list[int]] = [[] for _ in range(LARGEST_TABLE)]
        # Positive for one who has mostly sat early. A table's seats add up to nothing, whatever its size.
        self._earliness: list[int] = []

    def enter(self) -> None:
        for counts in (*self._times, self._earliness):
            counts.append(0)

    def note(self, seats: Sequence[int]) -> None:
        for seat, (each, times) in enumerate(zip(seats, self._times, strict=False)):
            times[each] += 1
            self._earliness[each] += len(seats) - 1 - 2 * seat

    def arrange(self, table: Sequence[int]) -> tuple[int, ...]:
        """Each seat goes to whoever has had it least, then to who has sat latest, then to the last in `table`."""
        waiting = sorted(table, key=self._earliness.__getitem__, reverse=True)[::-1]
        seats = []
        for times in self._times[: len(table)]:
            seats.append(min(waiting, key=times.__getitem__))
            waiting.remove(seats[-1])
        return tuple(seats)
