"""Keeps each submission's zip archive in the private store, in parts, under its hash."""

from rentier.errors import NotFoundError
from rentier.ladder.private_store import PrivateStore
from rentier.v1.ladder_pb2 import ReadCodeResponse, Version

PART_BYTES = 250_000


async def store_code(store: PrivateStore, ladder_id: str, code_hash: bytes, archive: bytes) -> None:
    """Parts that are there already are passed over, so a repeated call goes on where the last was cut off."""
    stored = set(await store.keys(prefix := _prefix(ladder_id, code_hash)))
    starts = enumerate(range(0, len(archive), PART_BYTES))
    keys = {f"{prefix}{part:04}": start for part, start in starts}
    await store.put({key: archive[start : start + PART_BYTES] for key, start in keys.items() if key not in stored})


async def read_code(store: PrivateStore, ladder_id: str, version: Version, part: int) -> ReadCodeResponse:
    parts, key = -(-version.size_bytes // PART_BYTES), f"{_prefix(ladder_id, version.code_hash)}{part:04}"
    if not (content := (await store.get(key)).get(key)):
        raise NotFoundError(f"The code of submission {version.version} has no part {part}.")
    return ReadCodeResponse(content=content, parts=parts)


def _prefix(ladder_id: str, code_hash: bytes) -> str:
    return f"{ladder_id}/code/{code_hash.hex()}/"
