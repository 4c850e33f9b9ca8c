"""The size limits of a sign-up sheet."""

MEGABYTE = 1024 * 1024
FILE_MB = 32
# A workbook's XML is several times the size of the same rows as text.
UNPACKED_MB = 128
ENTRANTS = 200_000
# As many as a spreadsheet has. This bounds the work on rows that hold no entrant.
ROWS = 1_048_576
WORKBOOK_COLUMNS = 1000
NAME_CHARACTERS = 100
HEADER_WITHIN_ROWS = 100
PROBLEMS_SHOWN = 20
