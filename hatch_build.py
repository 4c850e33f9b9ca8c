"""Compiles the busiest modules with mypyc when a wheel is built, as `pip install .` does. Editable installs stay pure.

RENTIER_COMPILE=0 asks for pure Python, and RENTIER_COMPILE=1 makes it an error if the modules cannot be compiled.
docs/contributing.md says what compiled code may not do.
"""

import os
import shutil
import tempfile
from contextlib import chdir
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# Each group becomes one library, and the groups are compiled side by side. No module here may define a class that users
# make or subclass, because a compiled class refuses subclasses, and values that do not fit its annotations.
GROUPS = {
    "rules": {
        "rules": "auction bankruptcy bidding board buildings cards debt defaults engine evolve flow frequent_events "
        "invariants jail legal mortgage movement player purchase rent rulebook shortage state trade turn wealth",
        "records": "chain codec dice receipts",
        "bots": "playout table",
    },
    "game": {
        "game": "accepted action_batch actions connections game_clock host_duties live_game outage_tracker "
        "positions prompts prompts_and_timeouts receipts remote_play scheduler subscriber time_banks timing",
    },
    "gateway": {
        "gateway": "action_batcher action_queues encoded_fields followed_game followed_log limits partition_poller "
        "player_stream subscriptions",
        "domain.ledger": "ledger tariff",
        "bank": "account",
    },
}
_ROOTS = ("services", "shared", "proto")
# One version of mypy, since each finds other type errors, and any of them stops mypyc.
_TOOLS = ["mypy==2.5.0", "setuptools>=70.1"]
# The product's dependencies are not installed while it is built, so mypy cannot know their types.
_MYPY_OPTIONS = ["--config-file=", "--explicit-package-bases", "--no-site-packages", "--ignore-missing-imports"]


class CompileHook(BuildHookInterface):
    def dependencies(self) -> list[str]:
        return [] if _wanted() == "0" else _TOOLS

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._folder = tempfile.TemporaryDirectory()
        if version == "editable" or _wanted() == "0":
            return
        try:
            libraries = compile_modules(Path(self.root), Path(self._folder.name))
        except SystemExit as failure:  # how both setuptools and mypyc report one
            if _wanted() == "1":
                raise
            self.app.display_warning(f"rentier will run as pure Python, since it cannot be compiled here: {failure}")
            return
        build_data["force_include"].update(libraries)
        build_data.update(pure_python=False, infer_tag=True)

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._folder.cleanup()


def _wanted() -> str:
    if (wanted := os.environ.get("RENTIER_COMPILE", "")) not in ("", "0", "1"):
        raise SystemExit(f"RENTIER_COMPILE must be 0 or 1, not {wanted!r}.")
    return wanted


def compile_modules(root: Path, folder: Path) -> dict[str, str]:
    """Gives each library's path in `folder`, with its path in the wheel."""
    from mypyc.build import mypycify
    from setuptools import Extension

    for each in _ROOTS:
        shutil.copytree(root / each / "rentier", folder / "rentier", ignore=_all_but_source, dirs_exist_ok=True)
    groups: list[tuple[list[str], str | None]] = [
        (_paths(packages), f"rentier._{name}") for name, packages in GROUPS.items()
    ]
    with chdir(folder):
        # Without a compiler or Python's headers this fails at once, and spares the time that mypyc takes.
        Path("probe.c").write_text("#include <Python.h>\nPyMODINIT_FUNC PyInit_probe(void) { return NULL; }\n")
        _build([Extension("probe", ["probe.c"])], "probed")
        paths = [path for its_paths, _ in groups for path in its_paths]
        level = os.environ.get("MYPYC_OPT_LEVEL", "1")
        arguments = [*_MYPY_OPTIONS, "--follow-imports=silent", *paths]
        _build(mypycify(arguments, separate=groups, opt_level=level, debug_level="0"), "built")
    built = folder / "built"
    return {str(path): path.relative_to(built).as_posix() for path in built.rglob("*") if path.is_file()}


def _all_but_source(folder: str, names: list[str]) -> list[str]:
    return [name for name in names if Path(name).suffix not in ("", ".py", ".pyi") or name == "__pycache__"]


def _paths(packages: dict[str, str]) -> list[str]:
    return [
        f"rentier/{package.replace('.', '/')}/{module}.py"
        for package, modules in packages.items()
        for module in modules.split()
    ]


def _build(extensions: list[Any], target: str) -> None:
    from setuptools import setup

    arguments = ["--quiet", "build_ext", f"--build-lib={target}", f"--parallel={os.cpu_count() or 1}"]
    setup(name="rentier", packages=[], ext_modules=extensions, script_args=arguments)
