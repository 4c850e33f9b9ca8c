"""The bots that can be named: the house's, and those that an organiser registers from files."""

import hashlib
import inspect
import os
import re
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from importlib.util import decode_source
from pathlib import Path
from types import ModuleType

from rentier.bots import Bot, Buyer, Cautious, Erratic, Expert, Trader
from rentier.bots.neighbours import add_folders, builtins_for
from rentier.errors import InputError
from rentier.files import at_home

HOUSE_BOTS: dict[str, type[Bot]] = {
    "random": Erratic,
    "buyer": Buyer,
    "cautious": Cautious,
    "trader": Trader,
    "expert": Expert,
}
DECISIONS = [name for name in vars(Bot) if name.startswith("on_")]


@dataclass(frozen=True)
class Listing:
    name: str
    kind: type[Bot]
    code_hash: bytes  # SHA-256 of the file that defines the class

    @property
    def is_house(self) -> bool:
        return self.name in HOUSE_BOTS


def overridden(bot: Bot | type[Bot]) -> list[str]:
    """The methods that are not `Bot`'s own. An instance may have more than its class, if its constructor sets some."""
    kind = bot if isinstance(bot, type) else type(bot)
    # A note on `self` that only happens to be called `on_offer` is no method.
    methods = {name: found if callable(found := getattr(bot, name)) else getattr(kind, name) for name in DECISIONS}
    return [name for name, method in methods.items() if getattr(method, "__func__", method) is not getattr(Bot, name)]


def load_roster(registrations: Iterable[str] = ()) -> dict[str, Listing]:
    """Each registration is `NAME=FILE.py:CLASS`. The file is run, and is trusted like the host."""
    roster = {
        name: Listing(name, kind, hashlib.sha256(Path(inspect.getfile(kind)).read_bytes()).digest())
        for name, kind in HOUSE_BOTS.items()
    }
    files: dict[str, tuple[Path, str]] = {}
    for registration in registrations:
        parts = re.fullmatch(r"([\w.-]{1,40})=(.+):(\w+)", registration.strip())
        if parts is None:
            raise InputError(f"--bot takes NAME=FILE.py:CLASS, such as mine=my_bot.py:MyBot, not {registration!r}.")
        name = parts[1].lower()
        if name in roster or name in files:
            raise InputError(f"There is already a bot called {name}; register this one under another name.")
        files[name] = at_home(parts[2]), parts[3]
    add_folders(path for path, _ in files.values())
    return roster | {name: _load(name, *where) for name, where in files.items()}


def is_a_file_and_class(bot: str) -> bool:
    """False for what can only be a bot's name. Raises `InputError` for what is neither."""
    if ":" not in bot and not bot.endswith(".py"):
        return False
    if not bot.rpartition(":")[2].isidentifier() or bot.startswith(":"):
        raise InputError(f"A bot of your own is given as FILE.py:CLASS, such as my_bot.py:MyBot, not {bot!r}.")
    return True


def find_bot(roster: dict[str, Listing], name: str) -> Listing:
    if listing := roster.get(name.strip().lower()):
        return listing
    if ".py" in name:
        raise InputError(f"Give your bot a name with --bot mine={name.strip()}, and then use that name here.")
    close = get_close_matches(name.lower(), roster, n=1)
    hint = f"did you mean {close[0]}?" if close else f"the bots are {', '.join(roster)}."
    raise InputError(f"There is no bot called {name!r}; {hint}")


def load_only_bot(path: Path) -> type[Bot]:
    """Runs a file that defines one bot, apart from any classes that this extends."""
    add_folders([path])
    return _load("mine", path, "").kind


def _load(name: str, path: Path, class_name: str) -> Listing:
    try:
        source = path.read_bytes()
    except OSError as error:
        raise InputError(f"The bot file {path} cannot be read: {error.strerror}{_another_ending(path)}") from None
    module = _run(path, source)
    kinds = {key: each for key, each in vars(module).items() if isinstance(each, type) and issubclass(each, Bot)}
    class_name = class_name or _only_one(kinds, module.__name__, path)
    if (kind := kinds.get(class_name)) is None:
        own = [key for key, each in kinds.items() if not each.__module__.startswith("rentier.")]
        hint = f"; did you mean {' or '.join(own)}?" if own else "."
        raise InputError(f"{path} has no class {class_name} that extends rentier.bots.Bot{hint}")
    for method in dir(kind):
        if method.startswith("on_") and method not in DECISIONS:
            close = get_close_matches(method, DECISIONS, n=1, cutoff=0.8)
            hint = f"did you mean {close[0]}?" if close else f"the methods are {', '.join(DECISIONS)}."
            raise InputError(f"{class_name}.{method} in {path} is never called; {hint}")
    try:
        kind()
    except (Exception, SystemExit) as error:
        raise InputError(f"{class_name}() in {path} cannot be made: {describe(error)}.") from None
    return Listing(name, kind, hashlib.sha256(source).digest())


def _only_one(kinds: dict[str, type[Bot]], module: str, path: Path) -> str:
    """One that the file has imported from beside it counts only if it defines none."""
    own = {each: key for key, each in kinds.items() if not each.__module__.startswith("rentier.")}
    own = {each: key for each, key in own.items() if each.__module__ == module} or own
    names = [key for each, key in own.items() if not any(each in other.__mro__[1:] for other in own)]
    if not names:
        raise InputError(f"{path} has no class that extends rentier.bots.Bot.", "NO_BOT")
    if len(names) > 1:
        raise InputError(f"{path} defines several bots ({', '.join(names)}); keep one.", "SEVERAL_BOTS")
    return names[0]


def _another_ending(path: Path) -> str:
    """Ends a sentence. Notepad adds .txt to a name, and Windows then hides that."""
    return f"; rename {path}.txt, which is there." if os.path.isfile(f"{path}.txt") else "."  # noqa: PTH113


def _run(path: Path, source: bytes) -> ModuleType:
    """Runs the very bytes that are hashed, with the file's neighbours importable as they would be for a script."""
    module = ModuleType(f"rentier_bot_{hashlib.sha256(source).hexdigest()[:16]}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    vars(module)["__builtins__"] = builtins_for(path)
    try:
        exec(compile(source, str(path), "exec"), vars(module))
    except (Exception, SystemExit) as error:
        cause = _wrong_format(path, source) if isinstance(error, SyntaxError | ValueError | NameError) else None
        raise InputError(f"The bot file {path} does not load: {cause or describe(error).removesuffix('.')}.") from None
    return module


def _wrong_format(path: Path, source: bytes) -> str | None:
    """Why Python cannot read the file, where its own message would mislead."""
    if path.suffix == ".ipynb":
        return "it is a notebook; export it as a Python script"
    if source.startswith((b"{\\rtf", b"PK\x03\x04")):
        return "it is a word processor's document or an archive; save the code as plain text"
    try:
        is_text = "\0" not in decode_source(source)
    except (SyntaxError, UnicodeError):
        is_text = False
    return None if is_text else "it is not UTF-8 text; save it as UTF-8"


def describe(error: BaseException) -> str:
    """An error on one line, with the line of the registered file that it came from."""
    line, frame = "", error.__traceback__
    while frame:
        if frame.tb_frame.f_globals.get("__name__", "").startswith("rentier_bot_"):
            line = f" at line {frame.tb_lineno}"
        frame = frame.tb_next
    try:
        message = " ".join(str(error).split())
    except Exception:
        message = ""
    return f"{type(error).__name__}{line}: {message}".removesuffix(": ")
