"""Prints text, tables and progress. Names and reasons come from users, so none is ever taken for markup."""

import json
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202d\u202e]")
_PIPE_WIDTH = 10_000


def _harmless(text: str) -> str:
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)


def say(line: str = "") -> None:
    print(_harmless(line).replace("\n", "\\n"))


def warn(text: str) -> None:
    print(_harmless(text), file=sys.stderr)


def say_json(value: object) -> None:
    print(json.dumps(value))


def tell(as_json: bool, value: object, *lines: str) -> None:
    """Prints `value` with --json, and otherwise `lines`."""
    if as_json:
        say_json(value)
    else:
        for line in lines:
            say(line)


def say_table(headings: Sequence[str], rows: Sequence[Sequence[str | int | float]]) -> None:
    """Numbers are set to the right. In a pipe each row stays on one line."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for column, heading in enumerate(headings):
        numeric = any(not isinstance(row[column], str) for row in rows)
        table.add_column(Text(_cell(heading)), justify="right" if numeric else "left", overflow="fold", no_wrap=numeric)
    for row in rows:
        table.add_row(*(Text(_cell(value)) for value in row))
    Console(width=None if sys.stdout.isatty() else _PIPE_WIDTH).print(table)


def _cell(value: str | int | float) -> str:
    if isinstance(value, str):
        return _harmless(value).replace("\n", "\\n")
    return f"{value:.2f}" if isinstance(value, float) else str(value)


@contextmanager
def progress_bar(unit: str) -> Iterator[Callable[[str, int, int], None]]:
    """Yields a function of what is being done, how much is done, and how much there is. It draws on a terminal only."""
    if not sys.stderr.isatty():
        yield lambda title, done, total: None
        return
    from rich import progress
    from rich.console import Console

    bar = progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TextColumn(unit),
        progress.TimeElapsedColumn(),
        console=Console(stderr=True),
        transient=True,
        auto_refresh=False,
        redirect_stdout=False,
    )
    task = bar.add_task("", total=None)
    with bar:
        yield lambda title, done, total: bar.update(task, description=title, completed=done, total=total, refresh=True)
