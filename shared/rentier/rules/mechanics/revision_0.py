"""The ruling of logs with no `rules_revision`: R37, R53 and R59 take no notice of a noted resignation."""

from rentier.rules.rulebook import Rulebook


def install(book: Rulebook) -> None:
    book.resigning = lambda state: []
