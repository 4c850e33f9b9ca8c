"""Makes the large answers of the web app off the event loop, and keeps those that many ask for."""

import asyncio
import zlib
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable, Iterable, Iterator, Mapping
from functools import partial
from itertools import count
from typing import Any, NamedTuple, TypeVar
from weakref import WeakValueDictionary

from starlette.responses import Response, StreamingResponse

from rentier.platform.lru import LruCache
from rentier.platform.slices import in_slices
from rentier.web.long_work import computed

# Saved under a name that the page gives, and never shown as a page of this site.
AS_A_FILE = {"content-type": "application/octet-stream", "content-disposition": "attachment"}
AS_JSON = {"content-type": "application/json"}
MOST_BYTES_KEPT = 64 << 20
_MOST_FILES_KEPT = 1000
_CHUNK_BYTES = 256 << 10

_Piece = TypeVar("_Piece")


class File(NamedTuple):
    """Each chunk is compressed by itself, so no step of receiving or sending the file takes long."""

    chunks: list[bytes]

    def response(self, headers: Mapping[str, str], ending: bytes = b"") -> Response:
        async def content() -> AsyncIterator[bytes]:
            async for chunk in in_slices(self.chunks):
                yield zlib.decompress(chunk)
            yield ending

        return StreamingResponse(content(), headers=headers)


async def file_of(write: Callable[[Iterator[_Piece]], bytes], pieces: Iterable[_Piece], *, is_small: bool) -> File:
    return File([chunk async for chunk in computed(partial(_chunks, write), pieces, is_small=is_small)])


def _chunks(write: Callable[[Iterator[_Piece]], bytes], pieces: Iterator[_Piece]) -> Iterator[bytes]:
    content = write(pieces)
    for start in range(0, len(content), _CHUNK_BYTES):
        yield zlib.compress(content[start : start + _CHUNK_BYTES], 1)


class _Kept(NamedTuple):
    file: File
    version: Any
    begun: int  # its place in the order of requests
    size: int


class FileCache:
    """Whoever is given a file must first have been let in by the gateway."""

    def __init__(self) -> None:
        self._kept = LruCache[Hashable, _Kept]()
        self._locks = WeakValueDictionary[Hashable, asyncio.Lock]()
        self._order = count()

    async def get(
        self,
        key: Hashable,
        is_current: Callable[[Any], Awaitable[bool]],
        make: Callable[[], Awaitable[tuple[File, Any]]],
    ) -> File:
        """`make` also gives the version of what the file was made from, and `is_current` is asked about that.

        A file that was begun after the request is current, so all who wait for one share the next at the latest.
        """
        asked = next(self._order)
        async with self._locks.setdefault(key, asyncio.Lock()):
            kept = self._kept.get(key)
            if not (kept and (kept.begun > asked or await is_current(kept.version))):
                begun, (file, version) = next(self._order), await make()
                kept = _Kept(file, version, begun, sum(map(len, file.chunks)))
            self._kept.put(key, kept)
            self._kept.trim(MOST_BYTES_KEPT, lambda each: each.size)
            self._kept.trim(_MOST_FILES_KEPT)
            return kept.file
