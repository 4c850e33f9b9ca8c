"""The schema of a scenario file, and the function that reads one."""

from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator

from rentier.errors import InputError
from rentier.files.text import UnreadableTextError, text_at
from rentier.files.toml import parse_toml
from rentier.rules.kinds import MOST_MONEY, Side

MOST_BYTES = 16_000_000

_SquareKey = Annotated[int, Field(strict=False)]


class _Table(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class Holdings(_Table):
    cash: Annotated[int, Field(le=10**12)] | None = None
    at: int = 0
    jailed: bool = False
    jail_throws: int = 0
    deeds: list[int] = []
    mortgaged: list[int] = []
    hotels: list[int] = []
    houses: dict[_SquareKey, int] = {}
    cards: list[str] = []
    kept: list[str] = []
    level: int = 1
    lapped: bool = False
    tower: list[int | str] = []
    completed: list[int] = []
    side: Side | None = None


class Scenario(_Table):
    about: str = ""
    edition: str | dict[str, Any] = "classic"
    rules: str = "classic"
    options: dict[str, Any] = {}
    turn: str | None = None
    dice: list[str] = []
    cards: list[str] = []
    deal: list[int | str] = []
    pot: Annotated[int, Field(le=10**12)] = 0
    fortunes: list[int] | None = None
    pieces: dict[_SquareKey, dict[str, Annotated[int, Field(ge=1, le=100)]]] = {}
    loans: dict[_SquareKey, Annotated[int, Field(ge=0, le=MOST_MONEY)]] = {}
    waiver: str = ""
    blocks: int = 0
    steps: list[str] = []
    players: dict[str, Holdings]
    expect: dict[str, Any] = {}

    @field_validator("edition", mode="before")
    @classmethod
    def _name_or_table(cls, value: object) -> object:
        if not isinstance(value, str | dict):
            raise InputError("edition: it must be the name of an edition, or a table")
        return value


def read_scenario(path: Path) -> Scenario:
    """Raises `InputError` with a clause that names the mistake but not the file."""
    try:
        text = text_at(path, MOST_BYTES, f"the limit of {MOST_BYTES // 10**6} MB")
        return Scenario.model_validate(parse_toml(text))
    except ValidationError as error:
        mistake = error.errors()[0]
        reason = {"extra_forbidden": "there is no such key", "missing": "it is missing"}.get(mistake["type"])
        key = ".".join(str(part) for part in mistake["loc"] if part != "int")  # which names a branch of a union
        raise InputError(f"{key}: {reason or mistake['msg'].lower()}") from None
    except UnreadableTextError as error:
        raise InputError(str(error)) from None
    except ValueError as error:
        raise InputError(f"it is not valid TOML: {error}") from None
