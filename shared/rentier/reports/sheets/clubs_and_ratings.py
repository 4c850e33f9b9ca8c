"""Reads entrants' clubs and ratings. They only guide the seating, so a bad one gets a note and no refusal."""

import unicodedata

from rentier.reports.sheets import limits
from rentier.reports.sheets.cells import address_in, is_placeholder
from rentier.reports.sheets.columns import Columns
from rentier.reports.sheets.problems import named
from rentier.reports.sheets.ratings import read_ratings
from rentier.reports.sheets.rows import Row

# Taken for a club, any of these would keep strangers apart.
_NOTHING = {"no club", "unattached", "unrated", "nr"}


class ClubsAndRatings:
    """Takes the row of each entrant."""

    def __init__(self, columns: Columns, *, in_a_workbook: bool) -> None:
        self._clubs: dict[int, str] = {}
        self._columns, self._in_a_workbook = columns, in_a_workbook
        self._spellings: dict[str, str] = {}
        self._ratings: dict[int, str] = {}
        self._bad_clubs: list[int] = []

    def take(self, row: Row) -> None:
        club, rating = (" ".join(row.cell(at).split()) for at in (self._columns.club, self._columns.rating))
        if _says_something(rating):
            self._ratings[row.number] = rating
        if self._columns.club in row.unreadable or not _may_be_published(club):
            self._bad_clubs.append(row.number)
        elif _says_something(club):
            self._clubs[row.number] = self._spellings.setdefault(_plain(club), club)

    def finish(self, notes: list[str]) -> tuple[dict[int, str], dict[int, float]]:
        """The clubs and the ratings, by row number."""
        if self._bad_clubs:
            notes.append(
                f"Left out the club in {named('row', self._bad_clubs)}: a club is plain text of at most "
                f"{limits.NAME_CHARACTERS} characters, and no e-mail address."
            )
        return self._clubs, read_ratings(self._ratings, notes, in_a_workbook=self._in_a_workbook)


def _plain(club: str) -> str:
    return unicodedata.normalize("NFKC", club).casefold().replace("’", "'").rstrip(".")


def _says_something(cell: str) -> bool:
    return not is_placeholder(cell) and cell.casefold() not in _NOTHING


def _may_be_published(club: str) -> bool:
    return len(club) <= limits.NAME_CHARACTERS and club.replace("\u200c", "").isprintable() and not address_in(club)
