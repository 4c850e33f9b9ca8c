"""Reads a program's command, which is split as a shell would split it, but never run by one."""

import os
import re
import shlex
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from rentier.errors import InputError
from rentier.files import at_home
from rentier.runner.sandbox.runtimes import is_interpreter

NODE_ENDINGS = (".js", ".mjs", ".cjs", ".ts")
CODE_ENDINGS = (*NODE_ENDINGS, ".py", ".pyz", ".jar", ".class", ".java", ".sh", ".rb", ".pl", ".php", ".lua")
_SHELL_WORDS = {"|", "||", "&", "&&", ";", "<", ">", ">>", "2>", "2>&1"}
_CLASS_PATH = ("-cp", "-classpath", "--class-path")
_CODE_IN_PLACE = ("-c", "-e", "-m", "--eval")


@dataclass(frozen=True)
class ProgramCommand:
    words: Sequence[str]  # they mean the same in any working folder
    start: int  # the first word after any `env KEY=VALUE ...`
    executable: Path | None  # what that word names
    missing: str  # a clause, if the executable or its script is not there


def read_command(name: str, text: str) -> ProgramCommand:
    try:
        typed = shlex.split(text)
    except ValueError as error:
        raise InputError(f"The command of the program {name} cannot be read: {str(error).lower()}.") from None
    if not typed:
        raise InputError(f"The program {name} has no command.")
    if _SHELL_WORDS.intersection(typed) or re.match(r"\w+=", typed[0]):
        raise InputError(f"No shell runs the program {name}; use `env KEY=VALUE ...` for a variable, or else a script.")
    words, start = [str(_find(typed[0]) or _anchored(typed[0])), *map(_anchored, typed[1:])], _after_env(typed)
    paths = [word.removeprefix("PATH=") for word in words[:start] if word.startswith("PATH=")]
    if (executable := _find(typed[start], *paths[-1:])) is None:
        cause = "is not an executable file" if "/" in typed[start] else "is not on the PATH"
        return ProgramCommand(words, start, None, f"{typed[start]} {cause}")
    script = _missing_script(typed[start + 1 :]) if is_interpreter(executable.name) else ""
    return ProgramCommand(words, start, executable, script and f"there is no {script}")


def _find(word: str, path: str | None = None) -> Path | None:
    """Links stay unresolved: a virtual environment's python is one."""
    found = shutil.which(at_home(word) if word.startswith("~") else word, path=path)
    return Path(found).absolute() if found else None


def _after_env(words: Sequence[str]) -> int:
    """With an option such as -u, `env` counts as the executable itself."""
    if Path(words[0]).name != "env":
        return 0
    start = next((number for number, word in enumerate(words) if number and not re.match(r"\w+=", word)), 0)
    return 0 if words[start].startswith("-") else start


def _missing_script(arguments: Sequence[str]) -> str:
    """An interpreter's script is the first argument that looks like one. Those after it are the script's business."""
    for before, word in zip(["", *arguments], arguments, strict=False):
        if word in _CODE_IN_PLACE:
            break
        if before in _CLASS_PATH:
            return "" if any(os.path.exists(at_home(x.removesuffix("*"))) for x in word.split(":")) else word  # noqa: PTH110
        file = re.sub(r"(?<=\.py):\w+$", "", word)
        if not word.startswith("-") and (file.endswith(CODE_ENDINGS) or (not before and "/" in file)):
            # Node adds the ending by itself.
            return "" if any(os.path.exists(f"{at_home(file)}{x}") for x in ("", ".js")) else file  # noqa: PTH110
    return ""


def _anchored(word: str) -> str:
    """A path may be a part of a word, as in `--book=x.bin`, `a.jar:b.jar` and `bot.py:Bot`."""
    if _names_a_file(word):
        return str(at_home(word).absolute())
    return "".join(str(at_home(part).absolute()) if _names_a_file(part) else part for part in re.split("([=:])", word))


def _names_a_file(text: str) -> bool:
    """A bare word is left alone, or a file called `run` would break `docker run`."""
    return ("/" in text or "." in text) and not text.startswith("/") and os.path.lexists(at_home(text))


def paths_in(word: str) -> list[Path]:
    """The files and folders that an anchored word names, also inside a line for `sh -c`."""

    def existing(texts: Sequence[str]) -> list[Path]:
        forms = (form for text in texts for form in (text.removesuffix("/*"), f"{text}.js") if form.startswith("/"))
        return [Path(form) for form in forms if os.path.lexists(form)]

    found = existing([word]) or existing(re.split("[=:]", word)) + existing(re.split(r"""[=:\s;'"]""", word))
    return list(dict.fromkeys(found))
