"""A game's story, a line for each move, told as it comes."""

from rentier.client.mirror import Mirror
from rentier.reports.story.lapses import lapse_in_words
from rentier.reports.story.scene import last_call
from rentier.rules import BANK, Command, DeedMoved, Event, Moved, Paid, Thrown, TurnBegan
from rentier.rules.events import TimeCalled
from rentier.text.words import counted
from rentier.tools.terminal.screen import say
from rentier.v1.game_pb2 import GameRecord

# More than a round at a full table. So much comes at once only when a game is taken up, or played out without you.
_MOST_AT_ONCE = 80
RECENT = 20


class LiveStory:
    def __init__(self, mirror: Mirror) -> None:
        self._narrator, self._position = mirror.narrator, mirror.position
        self._lines: list[str] = []
        self._told = 0

    @property
    def has_news(self) -> bool:
        return self._told < len(self._lines)

    def note(self, record: GameRecord, command: Command | None, events: list[Event]) -> None:
        narrator = self._narrator
        clauses = [lapse_in_words(narrator.who(lapse.seat), lapse) for lapse in record.lapses]
        for before, event in zip([None, *events], events, strict=False):
            if isinstance(event, TurnBegan):
                self._add(clauses)
                self._lines.append(f"Round {event.round}, {narrator.who(event.seat)}:")
                clauses = []
            elif isinstance(event, Moved) and isinstance(before, Thrown):
                clauses[-1] += f", and{narrator.tell(event).removeprefix(narrator.who(event.seat))}"
            elif isinstance(event, TimeCalled):
                self._lines.append(last_call(self._position))
            elif not _is_told_by(before, event):
                clauses.append(narrator.tell(event))
        self._add(clauses)

    def tell_news(self) -> None:
        if (untold := len(self._lines) - self._told) > _MOST_AT_ONCE:
            say(f"({counted(untold - RECENT, 'line')} left out; story {untold} tells them.)")
            untold = RECENT
        self.retell(untold)

    def retell(self, count: int) -> None:
        for line in self._lines[max(0, len(self._lines) - count) :]:
            say(line)
        self._told = len(self._lines)

    def _add(self, clauses: list[str]) -> None:
        if clauses:
            self._lines.append(f"  {'; '.join(clauses)}.")


def _is_told_by(before: Event | None, event: Event) -> bool:
    """A payment for a deed of the bank's says who got it."""
    is_delivery = isinstance(event, DeedMoved) and event.giver == BANK
    return is_delivery and isinstance(before, Paid) and before.reason in ("purchase", "auction")
