"""Reads --program and the options that go with it."""

import os
import re
from collections.abc import Collection, Sequence
from pathlib import Path

from rentier.cli.hosting.options import RunOptions
from rentier.errors import InputError
from rentier.files import at_home
from rentier.platform.rpc.addresses import split_address
from rentier.runner.command import ProgramCommand, read_command
from rentier.runner.lineup import Lineup
from rentier.server.location import Location
from rentier.text.words import fold

_LEAST_MEMORY_MB = 16


def read_lineup(call: RunOptions, where: Location, bots: Collection[str]) -> Lineup:
    if call.programs and os.name != "posix":
        raise InputError("--program does not work on Windows; use WSL.")
    if call.gateway and not split_address(call.gateway, "--gateway")[1]:
        raise InputError("--gateway needs a port that players can connect to, not 0.")
    commands: dict[str, ProgramCommand] = {}
    for given in call.programs or []:
        label, equals, command = given.partition("=")
        if not (equals and (name := fold(label))):
            raise InputError(f"--program takes NAME=COMMAND, such as 'ann=python ann/bot.py', not {given!r}.")
        if name in commands or name in bots:
            raise InputError(f"There is already a bot or a program called {name}; give this one another name.")
        commands[name] = read_command(name, command)
    memory_bytes = _read_size(call.program_memory) if commands else 0
    logs = at_home(call.program_logs or where.data / "programs")
    return Lineup(commands, _read_files(call.program_files or [], commands), memory_bytes, logs)


def _read_files(options: Sequence[str], programs: Collection[str]) -> dict[str, list[Path]]:
    files: dict[str, list[Path]] = {name: [] for name in programs}
    for given in options:
        label, equals, rest = given.partition("=")
        names, text = ([fold(label)], rest) if equals and fold(label) in programs else (list(programs), given)
        if not (text and os.path.lexists(at_home(text))):
            raise InputError(
                f"--program-files takes a file or folder, or a program's NAME=PATH, and there is no {text!r}."
            )
        for name in names:
            files[name].append(at_home(text).absolute())
    return files


def _read_size(text: str) -> int:
    size = re.fullmatch(r"([0-9]{1,7}(?:\.[0-9]+)?) ?(?:([mg])(?:i?b)?)?", text.strip().lower())
    megabytes = float(size[1]) * (1024 if size[2] == "g" else 1) if size else 0
    if megabytes < _LEAST_MEMORY_MB:
        raise InputError(f"--program-memory takes a size from {_LEAST_MEMORY_MB}M, such as 200M or 2G, not {text!r}.")
    return int(megabytes * 2**20)
