"""Sign-up sheets, read as people save them. E-mail addresses and ids never leave this package. Private."""

from rentier.sheets.reading import read_sheet
from rentier.sheets.sheet import Entrant, Sheet

__all__ = ["Entrant", "Sheet", "read_sheet"]
