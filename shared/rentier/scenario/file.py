"""The shape of a scenario file, and reading one."""

import codecs
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from rentier.errors import InputError
from rentier.files.toml import parse_toml

MOST_BYTES = 16_000_000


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
    houses: dict[Annotated[int, Field(strict=False)], int] = {}
    cards: list[str] = []
    kept: list[str] = []
    level: int = 1
    lapped: bool = False


class Scenario(_Table):
    about: str = ""
    edition: str | dict[str, Any] = "classic"
    rules: str = "classic"
    options: dict[str, Any] = {}
    turn: str | None = None
    dice: list[str] = []
    cards: list[str] = []
    deal: list[int] = []
    pot: Annotated[int, Field(le=10**12)] = 0
    fortunes: list[int] | None = None
    steps: list[str] = []
    players: dict[str, Holdings]
    expect: dict[str, Any] = {}


def read_scenario(path: Path) -> Scenario:
    """Raises `InputError` with a clause that names the mistake but not the file."""
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise InputError(f"it cannot be read ({error.strerror})") from None
    if len(data) > MOST_BYTES:
        raise InputError(f"it is over the limit of {MOST_BYTES // 10**6} MB")
    try:
        return Scenario.model_validate(parse_toml(_text(data)))
    except ValidationError as error:
        mistake = error.errors()[0]
        reason = {"extra_forbidden": "there is no such key", "missing": "it is missing"}.get(mistake["type"])
        key = ".".join(map(str, mistake["loc"]))
        raise InputError(f"{key}: {reason or mistake['msg'].lower()}") from None
    except ValueError as error:
        raise InputError(f"it is not valid TOML: {error}") from None


def _text(data: bytes) -> str:
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = data.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(f"line {line} is not UTF-8; save the file as UTF-8") from None
    return text.replace("\r\n", "\n").replace("\r", "\n")
