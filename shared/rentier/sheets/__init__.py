"""Sign-up sheets, read as people save them. No message shows an address. Private."""

from rentier.sheets.batches import Batch, in_batches, signup_of
from rentier.sheets.namesakes import numbered_by_row
from rentier.sheets.reading import RefusedSheetError, read_sheet, read_upload
from rentier.sheets.sheet import Entrant, Sheet

__all__ = [
    "Batch",
    "Entrant",
    "RefusedSheetError",
    "Sheet",
    "in_batches",
    "numbered_by_row",
    "read_sheet",
    "read_upload",
    "signup_of",
]
