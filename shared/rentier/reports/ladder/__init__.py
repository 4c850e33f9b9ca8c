"""A ladder's roster and results, for the commands and the pages alike."""
