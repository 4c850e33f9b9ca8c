"""Parses the columns that the organiser names, as in `--column name=Student`."""

import re
from collections.abc import Iterable, Mapping

from rentier.errors import InputError
from rentier.reports.sheets.headings import Role
from rentier.reports.sheets.problems import quoted
from rentier.reports.sheets.rows import Row, tidy

Choices = Mapping[Role, str]
"""A heading, or a position such as "#3". It is empty to say that the sheet has no such column."""

CHOOSABLE = {
    "name": Role.NAME,
    "first": Role.FIRST_NAME,
    "last": Role.LAST_NAME,
    "bot": Role.BOT,
    "id": Role.ID,
    "email": Role.EMAIL,
    "club": Role.CLUB,
    "rating": Role.RATING,
}
_POSITION = re.compile("#([1-9][0-9]{0,5})")


def read_choices(given: Iterable[str]) -> Choices:
    choices: dict[Role, str] = {}
    for text in given:
        word, equals, heading = text.partition("=")
        role = CHOOSABLE.get(word := word.strip().casefold())
        if role is None or not equals:
            raise InputError(
                f"A column is chosen as in name=HEADING, for one of {', '.join(CHOOSABLE)}, not {quoted(text)}."
            )
        if role in choices:
            raise InputError(f"The {word} column is chosen twice.")
        choices[role] = _plain(heading)
    if choices.get(Role.NAME) and (choices.get(Role.FIRST_NAME) or choices.get(Role.LAST_NAME)):
        raise InputError("Choose either the name column, or the first and last columns, and not both.")
    return choices


def how_to_choose(role: Role, heading: str = "HEADING") -> str:
    word = next((word for word, each in CHOOSABLE.items() if each is role), "name")
    return f"--column {word}={heading}"


def is_position(choice: str) -> bool:
    return bool(_POSITION.fullmatch(choice))


def columns_called(choice: str, row: Row) -> list[int]:
    if position := _POSITION.fullmatch(choice):
        return [int(position[1]) - 1] if int(position[1]) <= len(row.cells) else []
    return [at for at, cell in enumerate(row.cells) if cell and _plain(cell).casefold() == choice.casefold()]


def _plain(heading: str) -> str:
    return " ".join(tidy(heading).split())
