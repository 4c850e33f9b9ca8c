"""Names and small pieces of English. Private."""
