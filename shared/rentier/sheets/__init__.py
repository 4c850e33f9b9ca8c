"""Sign-up sheets, read as people save them. Ids never leave this package, and no message shows an address. Private."""

from rentier.sheets.reading import read_sheet, read_upload
from rentier.sheets.sheet import Entrant, Sheet

__all__ = ["Entrant", "Sheet", "read_sheet", "read_upload"]
