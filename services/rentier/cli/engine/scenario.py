"""`rentier scenario`."""

from collections.abc import Sequence
from pathlib import Path

from rentier.errors import InputError
from rentier.platform.console import say_json, tell, warn
from rentier.tools.scenario.file import read_scenario
from rentier.tools.scenario.play import play_scenario


def run(files: Sequence[Path], as_json: bool) -> int:
    """The exit status is the worst of the files': 1 for a wrong step or value, 2 for a file that cannot be played."""
    return max([_run_one(path, as_json) for path in files])


def _run_one(path: Path, as_json: bool) -> int:
    try:
        verdict = play_scenario(read_scenario(path))
    except InputError as error:
        if as_json:
            say_json({"file": str(path), "error": str(error), "position": None, "differences": []})
        warn(f"{path}: {str(error).removesuffix('.')}.")
        return 2
    faults = [verdict.error] if verdict.error else verdict.differences
    found = {"error": verdict.error, "position": verdict.position, "differences": verdict.differences}
    tell(as_json, {"file": str(path)} | found, f"FAIL  {path}: {'; '.join(faults)}" if faults else f"ok    {path}")
    return 1 if faults else 0
