"""The result of reading a sign-up sheet: its entrants, and notes."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class SheetEntrant:
    """One sign-up. `row` is as a spreadsheet numbers it, and `bot` is None for an outside player.

    `public_name` is unique in the sheet: it is `name`, with " (2)" and so on after it for all namesakes but one.
    `email` is for the organiser's own mail. Of it and of `id`, a tournament is sent only a hash.
    """

    row: int
    name: str
    bot: str | None
    public_name: str
    club: str = ""
    rating: float | None = None
    email: str = field(default="", repr=False)
    id: str = field(default="", repr=False)
    # The ids are 1, 2, 3 and so on, and may be other people's in the next sheet.
    id_is_serial: bool = False
    # As the sheet has it, while `id` is for comparing. A ladder's roster keeps it, and `email`, for its director.
    written_id: str = field(default="", repr=False, compare=False)

    @property
    def address(self) -> str:
        """`email` in lower case, for comparing."""
        return self.email.casefold()

    @property
    def order(self) -> tuple[int, str, str]:
        """The sort key among namesakes. The id 9 comes before 10."""
        return len(self.id), self.id, self.address


@dataclass(frozen=True)
class Sheet:
    """The entrants in the order of their rows, and a sentence on each thing that was guessed or left out.

    `headings` are the cells of the header row.
    """

    entrants: tuple[SheetEntrant, ...]
    notes: tuple[str, ...]
    headings: tuple[str, ...]
