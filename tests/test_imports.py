"""What import-linter's contracts in pyproject.toml cannot say."""

import tomllib
from graphlib import TopologicalSorter

import grimp

from tests.support.command import ROOT

LINTER = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]
PACKAGES = sorted(f"rentier.{file.parent.name}" for file in ROOT.glob("*/rentier/*/__init__.py"))


def test_no_modules_import_each_other_in_a_cycle():
    """Imports inside functions count. Those under TYPE_CHECKING do not."""
    graph = grimp.build_graph(*PACKAGES, exclude_type_checking_imports=True, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert "rentier.cli.app" in imports["rentier.cli"]
    TopologicalSorter(imports).prepare()  # raises CycleError, which lists the modules


def test_every_package_has_a_layer():
    layered = [package.strip() for layer in LINTER["contracts"][0]["layers"] for package in layer.split("|")]
    assert sorted(layered) == sorted(LINTER["root_packages"]) == PACKAGES
