"""Sign-up sheets, read as people save them. No message shows an address. Private."""

from rentier.reports.sheets.batches import Batch, in_batches, signup_of
from rentier.reports.sheets.namesakes import numbered_by_row
from rentier.reports.sheets.reading import RefusedSheetError, read_sheet, read_upload
from rentier.reports.sheets.sheet import Sheet, SheetEntrant

__all__ = [
    "Batch",
    "RefusedSheetError",
    "Sheet",
    "SheetEntrant",
    "in_batches",
    "numbered_by_row",
    "read_sheet",
    "read_upload",
    "signup_of",
]
