"""The programs that an organiser has named, and which entrants they play for. A sheet only picks among them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from rentier.errors import InputError
from rentier.platform.console import warn
from rentier.reports.sheets.sheet import SheetEntrant
from rentier.runner.command import ProgramCommand
from rentier.text.words import fold


@dataclass(frozen=True)
class Lineup:
    commands: Mapping[str, ProgramCommand]  # by the program's name, folded
    more_files: Mapping[str, Sequence[Path]]  # likewise
    memory_bytes: int
    logs: Path

    def assign(self, entrants: Sequence[SheetEntrant]) -> dict[str, str]:
        """The name of the program, by the public name of each entrant who has one."""
        assigned = {each.public_name: each.bot for each in entrants if each.bot and each.bot in self.commands}
        by_name = {fold(each.public_name): each for each in entrants if each.public_name not in assigned}
        for name in sorted(self.commands.keys() - assigned.values()):
            if (entrant := by_name.get(name)) is None:
                raise InputError(f"Nobody would play the program {name}; name it in the sheet's bot column.")
            if entrant.bot:
                warn(f"{entrant.public_name} plays their program, and not the bot {entrant.bot}.")
            assigned[entrant.public_name] = name
        return assigned
