"""Keeps the builds that were used last, so that a program is built once and not for each match."""

import asyncio
import shutil
import tempfile
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path

from rentier.runner.ladder.building import Build

MOST_BYTES = 2 << 30


@dataclass
class _Entry:
    building: asyncio.Lock = field(default_factory=asyncio.Lock)
    build: Build | None = None
    users: int = 0


class BuildCache:
    """Only builds that are in use take it over `most_bytes`. One that has failed is not kept."""

    def __init__(self, folder: Path, most_bytes: int = MOST_BYTES) -> None:
        self._folder, self._most_bytes = folder, most_bytes
        self._entries: dict[bytes, _Entry] = {}  # by the hash of the code, from the one that was used longest ago

    @asynccontextmanager
    async def using(self, code_hash: bytes, build_in: Callable[[Path], Awaitable[Build]]) -> AsyncIterator[Build]:
        entry = self._entries[code_hash] = self._entries.pop(code_hash, _Entry())
        entry.users += 1
        try:
            async with entry.building:
                build = entry.build or await self._build(entry, build_in)
            yield build
        finally:
            entry.users -= 1
            await self.trim(self._most_bytes)

    async def trim(self, most_bytes: int) -> None:
        size_bytes, folders = sum(each.build.size_bytes for each in self._entries.values() if each.build), []
        for code_hash, entry in list(self._entries.items()):
            if not entry.users and (size_bytes > most_bytes or not entry.build):
                del self._entries[code_hash]
                if entry.build:
                    size_bytes -= entry.build.size_bytes
                    folders.append(entry.build.folder)
        await asyncio.gather(*map(_remove, folders))

    async def _build(self, entry: _Entry, build_in: Callable[[Path], Awaitable[Build]]) -> Build:
        folder = Path(tempfile.mkdtemp(dir=self._folder))
        try:
            build = await build_in(folder)
            entry.build = None if build.failure else build
            return build
        finally:
            if not entry.build:
                await _remove(folder)


async def _remove(folder: Path) -> None:
    await asyncio.to_thread(shutil.rmtree, folder, ignore_errors=True)
