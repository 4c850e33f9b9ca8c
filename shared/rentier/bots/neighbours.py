"""Lets a bot's file import the modules in its folder, even if another bot's folder has modules of the same names.

Python knows one module by each name, so two versions of a bot would otherwise share the first one's modules. A folder
that has a name in common with another becomes a package of its own, and its `import` statements look in that package.
"""

import builtins
import sys
from collections.abc import Iterable, Mapping, Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import module_from_spec
from pathlib import Path
from types import ModuleType
from typing import Any

_PREFIX = "rentier_folder_"
_INSTALLED = tuple(sys.path)
_names: dict[Path, set[str]] = {}  # of the modules in each bot's folder
_packages: dict[Path, "_Package"] = {}


def add_folders(files: Iterable[Path]) -> None:
    """Give it all the bots' files before any is run."""
    for folder in (file.resolve().parent for file in files):
        if folder not in _names and folder.is_dir():
            modules = (*folder.glob("*.py"), *(path for path in folder.glob("*/") if any(path.glob("*.py"))))
            _names[folder] = {path.stem for path in modules}
            sys.path += [str(folder)] * (str(folder) not in sys.path)
    for folder, names in _names.items():
        if folder not in _packages and any(names & _names[other] for other in _names if other != folder):
            _packages[folder] = _Package(folder, f"{_PREFIX}{len(_packages)}")


def builtins_for(file: Path) -> dict[str, Any]:
    """The `__builtins__` to run a bot's file with."""
    package = _packages.get(file.resolve().parent)
    return package.builtins if package else vars(builtins)


class _Package:
    """It is also the finder of its own modules."""

    def __init__(self, folder: Path, name: str) -> None:
        self._folder, self._name = folder, name
        self.builtins = vars(builtins) | {"__import__": self._import}
        self._module = sys.modules[name] = module_from_spec(ModuleSpec(name, None, is_package=True))
        self._owns: dict[tuple[str, int], bool] = {}
        sys.meta_path.insert(0, self)

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name.startswith(f"{self._name}.") else None
        if spec and isinstance(spec.loader, SourceFileLoader):
            spec.loader = _Loader(name, spec.loader.path, self.builtins)
        return spec

    def _import(
        self,
        name: str,
        globals: Mapping[str, object] | None = None,
        locals: Mapping[str, object] | None = None,
        fromlist: Sequence[str] = (),
        level: int = 0,
    ) -> ModuleType:
        top = name.partition(".")[0]
        if level or not self._has(top):
            return builtins.__import__(name, globals, locals, fromlist, level)
        builtins.__import__(own := f"{self._name}.{name}", fromlist=fromlist)
        sys.modules[name] = sys.modules[own]  # where `pickle` looks, once it has imported a class's module
        return sys.modules[own if fromlist else f"{self._name}.{top}"]

    def _has(self, top: str) -> bool:
        """The answer is kept until `sys.path` grows, since an import in a method runs at every decision."""
        if (key := (top, len(sys.path))) not in self._owns:
            self._owns[key] = self._finds(top)
        return self._owns[key]

    def _finds(self, top: str) -> bool:
        """As on `sys.path`, what is installed comes first. Any subfolder that the bot has put there counts too."""
        added = [Path(entry).resolve() for entry in sys.path if entry not in _INSTALLED]
        own = [self._folder, *(path for path in added if _folder_around(path) == self._folder)]
        self._module.__path__ = list(dict.fromkeys(map(str, own)))
        installed = [entry for entry in _INSTALLED if Path(entry).resolve() not in _names]
        here, there = PathFinder.find_spec(top, self._module.__path__), PathFinder.find_spec(top, installed)
        if here is None or top in sys.builtin_module_names:
            return False
        return there is None or (here.has_location and not there.has_location)


class _Loader(SourceFileLoader):
    def __init__(self, name: str, path: str, its_builtins: dict[str, Any]) -> None:
        super().__init__(name, path)
        self._builtins = its_builtins

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__builtins__"] = self._builtins
        super().exec_module(module)


def _folder_around(path: Path) -> Path | None:
    return next((folder for folder in (path, *path.parents) if folder in _names), None)
