"""What a sign-up sheet was understood to say."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Entrant:
    """One sign-up. `row` is as a spreadsheet numbers it, and `bot` is None for an outside player.

    `public_name` is unique in the sheet: it is `name`, with " (2)" and so on after it for later namesakes.
    `email` is for the organiser's own mail, and is never sent to a server.
    """

    row: int
    name: str
    bot: str | None
    public_name: str
    club: str = ""
    rating: float | None = None
    email: str = field(default="", repr=False)


@dataclass(frozen=True)
class Sheet:
    """The entrants in the order of their rows, and a sentence on each thing that was guessed or left out."""

    entrants: tuple[Entrant, ...]
    notes: tuple[str, ...]
