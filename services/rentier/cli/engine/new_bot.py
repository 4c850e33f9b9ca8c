"""`rentier bot new`."""

import shlex
from importlib.resources import files
from pathlib import Path

from rentier.errors import InputError
from rentier.files import at_home
from rentier.platform.console import tell


def run(file: Path, as_json: bool) -> None:
    path = at_home(file if file.suffix or not file.name else file.with_suffix(".py"))
    if path.suffix != ".py":
        raise InputError(f"A bot is a Python file, so its name must end with .py, unlike {file}.")
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("xb") as opened:
            opened.write(files(__package__).joinpath("starter_bot.py").read_bytes())
    except FileExistsError:
        raise InputError(f"There is already a file {path}; name another, as in `rentier bot new other.py`.") from None
    simulate = f"rentier simulate --bot {shlex.quote(f'mine={path}:MyBot')} --bots mine,buyer,cautious,trader"
    summary = {"file": str(path), "class": "MyBot", "next": simulate}
    tell(as_json, summary, f"Wrote {path}. To see how it does against three house bots, run:", "", f"  {simulate}")
