"""The data folder: the embedded log, the projections and the host's keys."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Mapping
from contextlib import asynccontextmanager, closing, contextmanager
from pathlib import Path
from typing import TypeVar

from filelock import FileLock, Timeout

from rentier.bots.roster import Listing
from rentier.cli.wiring import Services
from rentier.errors import InputError
from rentier.log.sqlite import SqliteLog
from rentier.records.keys import Keyring
from rentier.runtime.database import SqliteDatabase
from rentier.runtime.key_folder import load_keys

_T = TypeVar("_T")


class DataFolder:
    def __init__(self, path: Path) -> None:
        self.path = path.expanduser()
        if self.path.exists() and not self.path.is_dir():
            raise InputError(f"{path} is a file, and --data needs a folder.")
        self._log, self._projections = self.path / "log.sqlite", self.path / "projections.sqlite"
        self._keys = self.path / "keys"

    @property
    def has_log(self) -> bool:
        return self._log.exists()

    def holds(self, file: Path) -> bool:
        """Whether the file is one that the host keeps here."""
        file = file.resolve()
        beside = file.parent == self.path.resolve() and file.name.startswith((self._log.name, self._projections.name))
        return beside or file.is_relative_to(self._keys.resolve())

    def ask(self, question: Callable[[Services], Awaitable[_T]]) -> _T:
        """Puts a question to the services. Any number of processes may, also while another hosts."""

        async def answer() -> _T:
            with self._services(Keyring([]), {}) as services:
                return await question(services)

        if not self.has_log:
            raise InputError(f"Nothing has been hosted in {self.path}; name the data folder with --data.")
        return asyncio.run(answer())

    @asynccontextmanager
    async def hosting(self, roster: Mapping[str, Listing]) -> AsyncIterator[Services]:
        self.path.mkdir(parents=True, exist_ok=True)
        with self._alone(), self._services(load_keys(self._keys), roster) as services:
            async with services.running():
                yield services

    def discard_projections(self) -> None:
        with self._alone():
            for suffix in ("-wal", "-shm", ""):
                self._projections.with_name(self._projections.name + suffix).unlink(missing_ok=True)

    @contextmanager
    def _services(self, keys: Keyring, roster: Mapping[str, Listing]) -> Iterator[Services]:
        with closing(SqliteLog(self._log)) as log, closing(SqliteDatabase(self._projections)) as database:
            yield Services(log, database, keys, roster)

    @contextmanager
    def _alone(self) -> Iterator[None]:
        """The log's fencing would keep a second host from harming it. This keeps it from stopping the first."""
        lock = FileLock(self.path / "host.lock", timeout=0)
        try:
            lock.acquire()
        except Timeout:
            raise InputError(
                f"Another rentier is hosting in {self.path}; wait for it, or use another --data."
            ) from None
        try:
            yield
        finally:
            lock.release()
