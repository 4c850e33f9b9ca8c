"""One `rentier load --verify`, as a process."""

import json
from pathlib import Path
from typing import Any

from deploy.local.child import Child
from deploy.local.processes import RENTIER, environment_with


class Load(Child):
    def __init__(self, name: str, folder: Path) -> None:
        super().__init__(name, folder / f"{name.replace(' ', '-')}.log")

    def start(self, server: str, token: str, games: int, rate: int, seconds: float) -> None:
        options = {"server": server, "games": games, "connections": games, "rate": rate, "seconds": seconds}
        command = [*RENTIER, "load", *(f"--{name}={value}" for name, value in options.items())]
        self.spawn([*command, "--warm-up=0", "--verify", "--json"], env=environment_with({"RENTIER_TOKEN": token}))

    def report(self) -> Any:
        """Once it has ended."""
        output = self.log_file.read_text()
        for line in output.splitlines():
            if line.startswith("{"):
                return json.loads(line)
        raise SystemExit(f"The {self.name} ended without a report: {output}")
