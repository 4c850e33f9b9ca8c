"""The bots that can be named: the house's, and those that an organiser registers from files."""

import hashlib
import inspect
import re
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from types import ModuleType

from rentier.bots import Bot, Buyer, Cautious, Erratic, Trader
from rentier.errors import InputError
from rentier.files import at_home

HOUSE_BOTS: dict[str, type[Bot]] = {"random": Erratic, "buyer": Buyer, "cautious": Cautious, "trader": Trader}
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
    for registration in registrations:
        parts = re.fullmatch(r"([\w.-]{1,40})=(.+):(\w+)", registration.strip())
        if parts is None:
            raise InputError(f"--bot takes NAME=FILE.py:CLASS, such as mine=my_bot.py:MyBot, not {registration!r}.")
        name = parts[1].lower()
        if name in roster:
            raise InputError(f"There is already a bot called {name}; register this one under another name.")
        roster[name] = _load(name, at_home(parts[2]), parts[3])
    return roster


def find_bot(roster: dict[str, Listing], name: str) -> Listing:
    if listing := roster.get(name.strip().lower()):
        return listing
    close = get_close_matches(name.lower(), roster, n=1)
    hint = f"did you mean {close[0]}?" if close else f"the bots are {', '.join(roster)}."
    raise InputError(f"There is no bot called {name!r}; {hint}")


def _load(name: str, path: Path, class_name: str) -> Listing:
    try:
        source = path.read_bytes()
    except OSError as error:
        raise InputError(f"The bot file {path} cannot be read: {error.strerror}.") from None
    kind = getattr(_run(path, source), class_name, None)
    if not (isinstance(kind, type) and issubclass(kind, Bot)):
        raise InputError(f"{path} has no class {class_name} that extends rentier.bots.Bot.")
    for method in dir(kind):
        if method.startswith("on_") and method not in DECISIONS:
            choices = get_close_matches(method, DECISIONS, n=1, cutoff=0.8) or DECISIONS
            raise InputError(f"{class_name}.{method} in {path} is never called; did you mean {' or '.join(choices)}?")
    try:
        kind()
    except (Exception, SystemExit) as error:
        raise InputError(f"{class_name}() in {path} cannot be made: {describe(error)}.") from None
    return Listing(name, kind, hashlib.sha256(source).digest())


def _run(path: Path, source: bytes) -> ModuleType:
    """Runs the very bytes that are hashed, with the file's neighbours importable as they would be for a script."""
    module = ModuleType(f"rentier_bot_{hashlib.sha256(source).hexdigest()[:16]}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    if (folder := str(path.resolve().parent)) not in sys.path:
        sys.path.append(folder)
    try:
        exec(compile(source, str(path), "exec"), vars(module))
    except (Exception, SystemExit) as error:
        raise InputError(f"The bot file {path} does not load: {describe(error)}.") from None
    return module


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
