"""Reads sign-up sheets, in CSV, TSV or xlsx. No message shows an e-mail address. Private."""

from rentier.reports.sheets.batches import SignupBatch, in_batches, signup_of
from rentier.reports.sheets.namesakes import numbered_by_row
from rentier.reports.sheets.reading import RefusedSheetError, read_sheet, read_upload
from rentier.reports.sheets.sheet import SheetEntrant

__all__ = [
    "RefusedSheetError",
    "SheetEntrant",
    "SignupBatch",
    "in_batches",
    "numbered_by_row",
    "read_sheet",
    "read_upload",
    "signup_of",
]
