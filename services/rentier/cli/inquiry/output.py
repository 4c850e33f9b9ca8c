"""The file that -o names."""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from rentier.cli.directing.access import Access
from rentier.errors import InputError
from rentier.files import write_whole

STANDARD_OUTPUT = Path("-")


def check_output(output: Path, sources: Iterable[str], access: Access, as_json: bool) -> None:
    if output == STANDARD_OUTPUT:
        if as_json:
            raise InputError("With --json, standard output holds only JSON; name a file with -o.")
    elif output.exists() and any(Path(source).is_file() and output.samefile(source) for source in sources):
        raise InputError(f"{output} is one of the logs that are read; write somewhere else.")
    elif not access.where.server and access.where.data.exists():
        from rentier.cli.folder import DataFolder  # it loads the services

        if DataFolder(access.where.data).holds(output):
            raise InputError(f"{output} belongs to the data folder; write somewhere else.")


def write_out(output: Path, pieces: Iterable[bytes]) -> int:
    """Returns the size. A plain file is written whole or not at all."""
    size = 0

    def measured() -> Iterator[bytes]:
        nonlocal size
        for piece in pieces:
            size += len(piece)
            yield piece

    if output == STANDARD_OUTPUT:
        sys.stdout.buffer.writelines(measured())
    elif output.exists() and not output.is_file():  # a pipe or a device
        with output.open("wb") as file:
            file.writelines(measured())
    else:
        write_whole(output, measured())
    return size
