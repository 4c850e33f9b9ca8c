"""A program's command: split as a shell would, but never run by one."""

import os
import re
import shlex
import shutil
from pathlib import Path

from rentier.errors import InputError
from rentier.files import at_home

_SHELL_WORDS = {"|", "||", "&", "&&", ";", "<", ">", ">>", "2>", "2>&1"}


def read_command(name: str, text: str) -> list[str]:
    """Its words, such that they mean the same in any working folder."""
    try:
        words = shlex.split(text)
    except ValueError as error:
        raise InputError(f"The command of the program {name} cannot be read: {str(error).lower()}.") from None
    if not words:
        raise InputError(f"The program {name} has no command.")
    if _SHELL_WORDS.intersection(words) or re.match(r"\w+=", words[0]):
        raise InputError(f"No shell runs the program {name}; use `env KEY=VALUE ...` for a variable, or else a script.")
    found = shutil.which(at_home(words[0]) if words[0].startswith("~") else words[0])
    if found is None:
        cause = "is not an executable file" if "/" in words[0] else "is not on the PATH"
        raise InputError(f"The program {name} cannot be started, as {words[0]} {cause}.")
    # Links stay unresolved: a virtual environment's python is one.
    return [str(Path(found).absolute()), *map(_anchored, words[1:])]


def _anchored(word: str) -> str:
    """A path may be a part of a word, as in `--book=x.bin`, `a.jar:b.jar` and `bot.py:Bot`."""
    if _names_a_file(word):
        return str(at_home(word).absolute())
    return "".join(str(at_home(part).absolute()) if _names_a_file(part) else part for part in re.split("([=:])", word))


def _names_a_file(text: str) -> bool:
    """A bare word is left alone, or a file called `run` would break `docker run`."""
    return ("/" in text or "." in text) and not text.startswith("/") and os.path.lexists(at_home(text))
