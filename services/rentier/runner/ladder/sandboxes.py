"""What a ladder's programs see and may use, as instructions for their watchdogs."""

import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from rentier.domain.submissions.manifest import Manifest
from rentier.platform.settings import Settings
from rentier.runner.files.host_places import host_places
from rentier.runner.sandbox.launch import Layout
from rentier.runner.sandbox.mounts import FileView, real, view_of, within
from rentier.runner.sandbox.runtimes import go_toolchain, usual_runtimes
from rentier.runner.sandbox.system import system_files
from rentier.runner.watchdog.messages import Instructions
from rentier.runner.watchdog_process import inherited_environment
from rentier.v1 import ladder_log_pb2
from rentier.v1.ladder_log_pb2 import ProgramLimits

BUILD_MEMORY_MB = 2048
BUILD_SCRATCH_BYTES = 512 << 20
_BUILD_SLACK_S = 5
_CODE, _SOURCE = "/bot", "/source"
_CONTRACT = {"/proto/rentier/v1": str(Path(ladder_log_pb2.__file__).parent)}
# Looking for garbage among the imports would take a tenth of a bot's start.
_RUN_PLAY_BOT = f"import gc; gc.disable(); from {__package__}.play_bot import main; main()"
_PLAY_BOT, _BUILD_STEP = f"{__package__}.play_bot", f"{__package__}.build_step"
# Libraries would otherwise start a thread for each core, and spend the program's processor time on their waiting.
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


class Sandboxes:
    """Programs connect to `address`. `private` is a folder of the runner's own. It takes a moment to make one."""

    def __init__(self, settings: Settings, registrations: Sequence[str], address: str, private: Path) -> None:
        self._view = _view(settings, registrations, private)._asdict()
        path = os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path()])
        self._environment = inherited_environment() | _ONE_THREAD | {"PATH": path}
        self._address = address
        # A sandbox cannot store bytecode, and without any it would compile the client again for each game.
        subprocess.run([sys.executable, "-E", "-P", "-c", f"import {_PLAY_BOT}, {_BUILD_STEP}"], capture_output=True)

    def for_a_build(self, source: Path, line: str, limits: ProgramLimits, result: int) -> Instructions:
        layout = Layout(_CONTRACT | {_SOURCE: str(source)}, _CODE, BUILD_SCRATCH_BYTES, [result], hidden_memory=False)
        return Instructions(
            [sys.executable, "-P", "-m", _BUILD_STEP, _SOURCE, line, str(result)],
            self._environment,
            max(BUILD_MEMORY_MB, limits.memory_mb) << 20,
            self._view,
            layout._asdict(),
            restarts=0,
            cpu_s=limits.build_s,
            wall_s=limits.build_s + _BUILD_SLACK_S,
        )

    def for_a_game(
        self, code: Path, manifest: Manifest, limits: ProgramLimits, token: str, result: int
    ) -> Instructions:
        command, files = ["/bin/sh", "-c", manifest.command], []
        if manifest.bot_file:
            command, files = (
                [sys.executable, "-P", "-c", _RUN_PLAY_BOT, f"{_CODE}/{manifest.bot_file}", str(result)],
                [result],
            )
        return Instructions(
            command,
            self._environment | {"RENTIER_SERVER": self._address, "RENTIER_TOKEN": token},
            limits.memory_mb << 20,
            self._view,
            Layout(_CONTRACT | {_CODE: str(code)}, _CODE, files=files, hidden_memory=False)._asdict(),
            cpu_s=limits.cpu_s,
            must_stay=True,
        )


def _view(settings: Settings, registrations: Sequence[str], private: Path) -> FileView:
    system, not_public = system_files()
    routes = [*usual_runtimes(with_projects=False), *go_toolchain()]
    places = host_places(settings, None, registrations, private)
    secrets = places.secrets_beside([route.end for route in routes])
    allowed = [route for route in routes if not (route.end in places.wide or within(route.end, secrets))]
    return view_of([*system, *allowed], {*not_public, *secrets, real(Path.home())})
