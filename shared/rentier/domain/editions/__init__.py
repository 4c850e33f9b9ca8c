"""Finds, reads, checks and writes edition files. Private."""

from rentier.domain.editions.choosing import hosted_options, require_hostable, settings_in
from rentier.domain.editions.finding import BadEditionError, find_edition, read_edition_text
from rentier.domain.editions.writing import MOST_BYTES, name_or_text, whole_toml

__all__ = [
    "MOST_BYTES",
    "BadEditionError",
    "find_edition",
    "hosted_options",
    "name_or_text",
    "read_edition_text",
    "require_hostable",
    "settings_in",
    "whole_toml",
]
