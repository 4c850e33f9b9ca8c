"""Opens a data folder, which holds the embedded log, the projections and the host's keys."""

import asyncio
import os
import shlex
from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import ExitStack, asynccontextmanager, closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock, Timeout

from rentier.bots.roster import Listing
from rentier.errors import InputError
from rentier.files import at_home, write_whole
from rentier.platform.key_folder import read_keys
from rentier.platform.log.sqlite import SqliteLog
from rentier.platform.runtime.database import SqliteDatabase
from rentier.platform.settings import load_settings
from rentier.records.keys import Keyring
from rentier.server.backend import Backend, data_folder
from rentier.server.key_needs import keys_for
from rentier.server.wiring import Services


class DataFolder(Backend[Services]):
    def __init__(self, path: Path) -> None:
        self.path = at_home(path)
        if self.path.exists() and not self.path.is_dir():
            raise InputError(f"{path} is a file, and --data needs a folder.")
        self.log_file, self._projections = self.path / "log.sqlite", self.path / "projections.sqlite"
        self._address = self.path / "server.address"
        self.restoring = self.path / "restoring"  # where `rentier restore` makes the log
        self._keys = at_home(os.environ.get("RENTIER_KEYS") or self.path / "keys")
        self.option = "" if path == data_folder(None) else f"--data {shlex.quote(str(path))}"

    def __str__(self) -> str:
        return str(self.path)

    @property
    def is_empty(self) -> bool:
        return not self.log_file.exists()

    def holds(self, file: Path) -> bool:
        """Whether the file is one that the host keeps here."""
        file = file.resolve()
        stores = self.log_file.name, self._projections.name
        beside = file.parent == self.path.resolve() and file.name.startswith(stores)
        return beside or file.is_relative_to(self._keys.resolve())

    def open_log(self) -> SqliteLog:
        """For reading the log alone, also while another process hosts."""
        self._require_a_log()
        return SqliteLog(self.log_file, read_only=not os.access(self.path, os.W_OK))

    def _require_a_log(self) -> None:
        self._require_no_restore()
        if self.is_empty:
            raise InputError(f"Nothing has been hosted in {self.path}; name the data folder with --data.")

    def _require_no_restore(self) -> None:
        if self.is_empty and self.restoring.exists():
            raise InputError(f"A restore into {self.path} is unfinished; unless it is running, run it again.")

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[Services]:
        self._require_a_log()
        with self._stores(read_only=not os.access(self.path, os.W_OK)) as stores:
            keys = Keyring([])
            with suppress(InputError, OSError):  # reading needs no key; they only show which tournaments lack theirs
                keys = read_keys(self._keys)
            yield Services(*stores, keys, {}, on_demand=["ladder"])

    @asynccontextmanager
    async def hosting(self, roster: Mapping[str, Listing], jobs: int = 1) -> AsyncIterator[Services]:
        """With several jobs, the games of all but the first share are left to `host_a_share`."""
        games_at_once = load_settings().games_at_once
        with self.stores_for_a_host() as stores:
            services = Services(*stores, await keys_for(stores[0], self._keys), roster, games_at_once=games_at_once)
            async with services.running(jobs=jobs):
                yield services

    async def host_a_share(self, roster: Mapping[str, Listing], share: int, jobs: int) -> None:
        with self._stores() as stores:
            async with Services(*stores, read_keys(self._keys), roster).running(share=share, jobs=jobs):
                await asyncio.Future()

    @contextmanager
    def stores_for_a_host(self) -> Iterator[tuple[SqliteLog, SqliteDatabase]]:
        self.path.mkdir(parents=True, exist_ok=True)
        with self.locked():
            self._require_no_restore()
            with self._stores() as stores:
                self._address.unlink(missing_ok=True)
                yield stores

    @contextmanager
    def announcing(self, address: str) -> Iterator[None]:
        """Tells other commands where this folder's server answers."""
        write_whole(self._address, address.encode())
        try:
            yield
        finally:
            self._address.unlink(missing_ok=True)

    def served_at(self) -> str:
        """Empty if no server runs on it. One that was killed leaves its address behind, but not its lock."""
        with suppress(FileNotFoundError):
            address = self._address.read_text()
            try:
                with self.locked():
                    return ""
            except InputError:
                return address
        return ""

    def discard_projections(self) -> None:
        with self.locked():
            for suffix in ("-wal", "-shm", ""):
                self._projections.with_name(self._projections.name + suffix).unlink(missing_ok=True)

    @contextmanager
    def _stores(self, read_only: bool = False) -> Iterator[tuple[SqliteLog, SqliteDatabase]]:
        """Where nothing can be written, as in a backup, the tables are made elsewhere, and thrown away."""
        with ExitStack() as stack:
            folder = stack.enter_context(TemporaryDirectory()) if read_only else self.path
            log = stack.enter_context(closing(SqliteLog(self.log_file, read_only=read_only)))
            yield log, stack.enter_context(closing(SqliteDatabase(Path(folder, self._projections.name))))

    @contextmanager
    def locked(self, refusal: str = "") -> Iterator[None]:
        """Keeps other hosts out. Fencing protects the log from a second host, but would stop the first."""
        lock = FileLock(self.path / "host.lock", timeout=0)
        try:
            lock.acquire()
        except Timeout:
            raise InputError(
                refusal
                or f"Another rentier is hosting in {self.path}; wait for it, or reach it with --server if it serves."
            ) from None
        try:
            yield
        finally:
            lock.release()
