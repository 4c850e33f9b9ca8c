"""Checks and writes the file that -o names."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from importlib.util import find_spec
from pathlib import Path

from rentier.cli.directing.access import DirectorAccess
from rentier.errors import InputError
from rentier.files import write_whole

STANDARD_OUTPUT = Path("-")
# A file with one of these endings is taken to hold that format, by people and by programs.
_FORMATS = {
    ".rlog": "log",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".csv": "csv",
    ".parquet": "parquet",
    ".pq": "parquet",
    ".toml": "scenario",
    ".html": "html",
    ".htm": "html",
}
# So is one with these, which `events` and `export` cannot write.
_OTHER_ENDINGS = (
    *(".json", ".tsv", ".xml", ".yaml", ".yml", ".md", ".xlsx", ".xls", ".ods", ".docx", ".pdf", ".png", ".svg"),
    *(".arrow", ".feather", ".orc", ".avro", ".h5", ".hdf5", ".npy", ".npz", ".pkl", ".pickle", ".rds", ".dta", ".sav"),
    *(".db", ".sqlite", ".duckdb", ".sql", ".gz", ".tgz", ".bz2", ".xz", ".zst", ".lz4", ".zip", ".7z", ".tar"),
)


def format_for(output: Path, given: str, formats: Sequence[str]) -> str:
    """The one of `formats` that is given, or else that the ending names, or else the first."""
    ending = output.suffix.casefold()
    named = _FORMATS.get(ending)
    if ending in _OTHER_ENDINGS or named not in (None, *formats):
        endings = " or ".join(next(key for key in _FORMATS if _FORMATS[key] == each) for each in formats)
        raise InputError(f"This command cannot write a {ending} file; end the name {output} with {endings}.")
    if given and named not in (None, given):
        raise InputError(f"The ending of {output} means --format {named}, and not {given}; change one of the two.")
    if ending == ".txt" and (given or formats[0]) in ("log", "parquet"):
        raise InputError(f"The format {given or formats[0]} is not text; give {output} another ending.")
    return given or named or formats[0]


def check_output(output: Path, sources: Iterable[str], access: DirectorAccess) -> None:
    if output == STANDARD_OUTPUT:
        if access.as_json:
            raise InputError("With --json, standard output holds only JSON; name a file with -o.")
    elif output.exists() and any(Path(source).is_file() and output.samefile(source) for source in sources):
        raise InputError(f"{output} is one of the logs that are read; write somewhere else.")
    elif not access.where.server and access.where.data.exists():
        from rentier.server.data_folder import DataFolder  # it loads the services

        if DataFolder(access.where.data).holds(output):
            raise InputError(f"{output} belongs to the data folder; write somewhere else.")


def require_parquet(of_decisions: bool = False) -> None:
    if not find_spec("pyarrow"):
        raise InputError("Parquet needs pyarrow; install it with `pip install pyarrow`, or rentier's extra `parquet`.")
    if of_decisions and not find_spec("pettingzoo"):
        raise InputError("Decisions need rentier's extra `env`; install it, or run `pip install pettingzoo`.")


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
