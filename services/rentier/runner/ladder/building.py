"""Fetches a submission, unpacks it, and runs its build step in a sandbox."""

import asyncio
import hashlib
import os
import shutil
from dataclasses import dataclass
from pathlib import Path

from rentier.domain.submissions.archive import manifest_of
from rentier.domain.submissions.contents import MOST_UNPACKED_BYTES, Contents
from rentier.domain.submissions.manifest import Manifest
from rentier.errors import InputError
from rentier.platform.peers import Ladders
from rentier.runner.ladder.run import Run, RunnerFault
from rentier.runner.ladder.sandboxes import Sandboxes
from rentier.runner.ladder.server_calls import patiently
from rentier.v1.ladder_log_pb2 import ProgramLimits
from rentier.v1.ladder_pb2 import ReadCodeRequest
from rentier.v1.ladder_service_pb2 import JobProgram

_RESULT_BYTES = MOST_UNPACKED_BYTES + (4 << 20)
_BLOCK_BYTES = 4096
_RUNTIMES = ("node", "java", "go")


@dataclass(frozen=True)
class Build:
    """`failure` is a clause that can follow "The program", and is empty if it can be started."""

    folder: Path
    manifest: Manifest = Manifest()  # noqa: RUF009
    size_bytes: int = 0
    output: str = ""
    failure: str = ""


async def fetch(ladders: Ladders, ladder_id: str, program: JobProgram) -> bytes:
    pieces, count = list[bytes](), 1
    while len(pieces) < count:
        request = ReadCodeRequest(ladder_id=ladder_id, version=program.version, part=len(pieces))
        piece = await patiently(ladders.read_code, request)
        pieces.append(piece.content)
        count = piece.parts
    archive = b"".join(pieces)
    if hashlib.sha256(archive).digest() != program.code_hash:
        raise RunnerFault(f"the stored code of version {program.version} does not have its hash")
    return archive


async def build(archive: bytes, folder: Path, limits: ProgramLimits, sandboxes: Sandboxes) -> Build:
    """`folder` is empty. The caller removes it."""
    try:
        manifest, size_bytes = await asyncio.to_thread(_unpack_submission, archive, folder)
    except InputError as error:
        return Build(folder, output=f"{error}\n", failure="cannot be unpacked, as its zip archive is damaged")
    if (runtime := next(iter(manifest.command.split()), "")) in _RUNTIMES and not shutil.which(runtime):
        return Build(folder, failure=f"cannot be started, as its runner has no {runtime}")
    if not manifest.build:
        return Build(folder, manifest, size_bytes)
    failure = ""
    async with Run(_RESULT_BYTES) as run:
        async for report in run.reports(sandboxes.for_a_build(folder, manifest.build, limits, run.result)):
            failure = failure or (report.failure and f"could not be built: its build step {report.words}")
        try:
            size_bytes = 0 if failure else await asyncio.to_thread(_replace_with_result, folder, os.dup(run.result))
        except InputError:
            failure = "could not be built: its build step left files that cannot be used"
    return Build(folder, manifest, size_bytes, run.output.replace("] The program ", "] The build step "), failure)


def _unpack_submission(archive: bytes, folder: Path) -> tuple[Manifest, int]:
    contents = Contents(archive)
    return manifest_of(contents), _unpack(contents, folder)


def _replace_with_result(folder: Path, result: int) -> int:
    """The build could have written anything there, so it is unpacked as warily as a submission."""
    try:
        archive = os.pread(result, min(os.lseek(result, 0, os.SEEK_CUR), _RESULT_BYTES), 0)
    finally:
        os.close(result)
    contents = Contents(archive)
    shutil.rmtree(folder)
    folder.mkdir()
    return _unpack(contents, folder)


def _unpack(contents: Contents, folder: Path) -> int:
    contents.unpack(folder)
    return sum(path.stat().st_size + _BLOCK_BYTES for path in (folder, *folder.rglob("*")))
