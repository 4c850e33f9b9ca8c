"""`rentier open`: writes a game as a page, and shows that in the browser."""

import subprocess
import sys
from pathlib import Path

from rentier.cli.auditing.output import STANDARD_OUTPUT, check_output, format_for, write_out
from rentier.cli.auditing.result import counted_for
from rentier.cli.auditing.targets import load_entries
from rentier.cli.directing.access import DirectorAccess
from rentier.errors import InputError
from rentier.platform.console import tell
from rentier.records.chain import naming_damage
from rentier.records.replay import read_records
from rentier.web.replay_file import replay_file


def run(target: str, output: Path | None, access: DirectorAccess) -> None:
    output = output or Path(f"{target}.html")
    if output == STANDARD_OUTPUT:
        raise InputError("A browser needs a file; name one with -o.")
    check_output(output, [target], access)
    format_for(output, "", ["html"])
    with naming_damage(target):
        entries = load_entries(target, access)
        records = read_records(entries)[0]
        write_out(output, [replay_file(entries, counted_for(target, records, access).result)])
    address = output.resolve().as_uri()
    summary = {"id": records[0].game_id, "file": str(output), "url": address}
    tell(access.as_json, summary, f"If no browser starts, open {address}")
    sys.stdout.flush()
    # In a process of its own, so that what a browser prints stays off standard output.
    subprocess.run([sys.executable, "-I", "-m", "webbrowser", address], stdout=sys.stderr, check=False)
