"""Which files each program sees. What an entrant has written, a link included, never shows them a rival's files."""
