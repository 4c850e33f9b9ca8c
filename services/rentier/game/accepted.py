"""The commands that one game has accepted from outside players, by their ids."""

from collections import defaultdict

from rentier.rules.commands import Command

# Neither byte occurs in UTF-8, so no id can pass for part of another.
_BEFORE_ID, _AFTER_ID = b"\xff", b"\xfe"


class Accepted:
    """A line of bytes for each seat. In a dict each move would take ten times the memory, and be most of a game's."""

    def __init__(self) -> None:
        self._lines: defaultdict[int, bytearray] = defaultdict(bytearray)
        self._commands: list[Command] = []  # each once
        self._numbers: dict[Command, int] = {}

    def note(self, seat: int, command_id: str, seq: int, command: Command) -> None:
        number = self._numbers.setdefault(command, len(self._commands))
        if number == len(self._commands):
            self._commands.append(command)
        self._lines[seat] += b"%b%d %d " % (_label(command_id), seq, number)

    def find(self, seat: int, command_id: str) -> tuple[int, Command] | None:
        """Its record, and what it was."""
        line, label = self._lines[seat], _label(command_id)
        if (start := line.rfind(label)) < 0:
            return None
        start += len(label)
        seq, number, _ = line[start : start + 32].split(b" ", 2)
        return int(seq), self._commands[int(number)]


def _label(command_id: str) -> bytes:
    return _BEFORE_ID + command_id.encode() + _AFTER_ID
