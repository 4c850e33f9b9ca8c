"""Entrants' clubs and ratings. They only guide the seating, so a fault in one is a note, never a refusal."""

from rentier.sheets import limits
from rentier.sheets.header import Header
from rentier.sheets.headings import Extra
from rentier.sheets.problems import counted
from rentier.sheets.ratings import read_ratings
from rentier.sheets.rows import Row

# Taken for a club, any of these would keep strangers apart.
_NOTHING = {"", "-", "--", "–", "—", "?", "n/a", "na", "none", "null", "no club", "unattached", "unrated", "nr"}


class Backgrounds:
    """Takes the row of each entrant."""

    def __init__(self, header: Header) -> None:
        self.clubs: dict[int, str] = {}
        self._columns, self._in_a_workbook = header.extras(), header.row.source is None
        self._spellings: dict[str, str] = {}
        self._ratings: dict[int, str] = {}
        self._bad_clubs: list[int] = []

    def take(self, row: Row) -> None:
        club, rating = (" ".join(row.cell(self._columns.get(each)).split()) for each in (Extra.CLUB, Extra.RATING))
        if rating.casefold() not in _NOTHING:
            self._ratings[row.number] = rating
        if self._columns.get(Extra.CLUB) in row.unreadable or not _may_be_published(club):
            self._bad_clubs.append(row.number)
        elif club.casefold() not in _NOTHING:
            self.clubs[row.number] = self._spellings.setdefault(club.casefold(), club)

    def ratings(self, notes: list[str]) -> dict[int, float]:
        return read_ratings(self._ratings, notes, in_a_workbook=self._in_a_workbook)

    def notes(self) -> list[str]:
        if not self._bad_clubs:
            return []
        return [
            f"Left out the club in {counted('row', self._bad_clubs)}: a club is plain text of at most "
            f"{limits.NAME_CHARACTERS} characters, and no e-mail address."
        ]


def _may_be_published(club: str) -> bool:
    is_address = any("@" in word and "." in word.partition("@")[2] for word in club.split())
    return len(club) <= limits.NAME_CHARACTERS and club.replace("\u200c", "").isprintable() and not is_address
