"""Reads `rentier.toml`, in which a submission says how it is built and started."""

from difflib import get_close_matches
from typing import NamedTuple

from rentier.errors import InputError
from rentier.files.text import text_of
from rentier.files.toml import parse_toml

FILE_NAME = "rentier.toml"
MOST_BYTES = 16 * 1024
_EXAMPLES = {"command": 'command = "./bot"', "build": 'build = "go build -o bot ."'}


class Manifest(NamedTuple):
    """`command` and `build` are lines for a shell. Without a manifest there is only `bot_file`, which defines a Bot."""

    command: str = ""
    build: str = ""
    bot_file: str = ""


def read_manifest(content: bytes) -> Manifest:
    try:
        if len(content) > MOST_BYTES:
            raise ValueError(f"it is over {MOST_BYTES >> 10} KB")
        settings = parse_toml(text_of(content))
        for key, value in settings.items():
            _check(key, value)
        if not settings.get("command", "").strip():
            raise ValueError(f"it needs a line that says how the bot is started, such as {_EXAMPLES['command']}")
    except ValueError as error:
        raise InputError(f"{FILE_NAME} cannot be used: {error}.") from None
    return Manifest(settings["command"].strip(), settings.get("build", "").strip())


def _check(key: str, value: object) -> None:
    if key not in _EXAMPLES:
        if isinstance(value, dict):
            raise ValueError(f"it takes no section, so remove the heading {key[:40]!r}")
        near = get_close_matches(key[:40].lower(), _EXAMPLES, 1)
        advice = f"write {near[0]}" if near else "the settings are command and build"
        raise ValueError(f"there is no setting {key[:40]!r}; {advice}")
    if not isinstance(value, str):
        raise ValueError(f"{key} must be text in quotes, as in {_EXAMPLES[key]}")
    if any(each < " " and each not in "\n\t" for each in value):
        raise ValueError(f"{key} has a control character; write a path with / in place of \\")
    if any(each.isspace() and not each.isascii() for each in value):
        raise ValueError(f"{key} has a non-breaking space, which a shell does not take for a space; retype it")
