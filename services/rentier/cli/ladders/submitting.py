"""`rentier submit`."""

import asyncio
from pathlib import Path

from rentier.cli.directing.gateway import CommandConnection
from rentier.cli.ladders.access import EntrantAccess
from rentier.cli.ladders.connecting import ladder_named, signed_in
from rentier.cli.ladders.games import output_lines, outputs_as_json
from rentier.cli.ladders.overview import is_over, summary_of
from rentier.client.connection import PATIENCE_S
from rentier.domain.submissions.archive import PIECE_BYTES, pack
from rentier.errors import RentierError
from rentier.platform.console import tell, warn
from rentier.platform.paging import Ask
from rentier.v1 import ladder_pb2 as api

_BETWEEN_CALLS_S = 0.2


def submit(path: Path, typed_id: str, access: EntrantAccess) -> bool:
    """Whether the bot passes its trial. It is packed first, so that one that is refused registers nobody."""
    return asyncio.run(_submit(*pack(path), typed_id, access))


async def _submit(file_name: str, content: bytes, typed_id: str, access: EntrantAccess) -> bool:
    async with signed_in(access) as connection:
        id_, connection.usual_patience_s = ladder_named(typed_id, connection.grant), PATIENCE_S
        version = await _send(connection, id_, file_name, content)
        if version.state == api.VERSION_STATE_PENDING:
            warn(
                f"Submission {version.submission} is stored. Waiting for its trial, which goes on if you stop waiting."
            )
        trial = await _verdict_on(connection.ask, id_, version.version)
        own = await connection.ask(api.ListVersionsRequest(ladder_id=id_))
    version = trial.version
    about = {"id": id_, "submission": version.submission, "submissions_left": own.submissions_left}
    playing = next((each.submission for each in own.versions if each.chosen), None)
    then = f"Submission {playing} plays for {own.name}." if playing else f"No bot plays for {own.name} yet."
    quota = f"The quota allows {own.submissions_left:,} more just now."
    return report(access.as_json, trial, f"Submission {version.submission}", about | {"playing": playing}, then, quota)


async def _send(connection: CommandConnection, id_: str, file_name: str, content: bytes) -> api.Version:
    pieces = [
        api.SubmitBotRequest(ladder_id=id_, file_name=file_name, content=content[start : start + PIECE_BYTES])
        for start in range(0, len(content), PIECE_BYTES)
    ]
    sent: api.SubmitBotResponse = await asyncio.to_thread(connection.upload, pieces)
    return sent.version


async def _verdict_on(ask: Ask, id_: str, version: int) -> api.GetVersionResponse:
    told = ""
    while True:
        found: api.GetVersionResponse = await ask(api.GetVersionRequest(ladder_id=id_, version=version, wait=True))
        if found.version.state != api.VERSION_STATE_PENDING:
            return found
        if is_over(await summary_of(ask, id_)):
            raise RentierError("The ladder has been called off, so there will be no trial.", "OVER")
        if found.runner_problem not in ("", told):
            warn(told := found.runner_problem)
        await asyncio.sleep(_BETWEEN_CALLS_S)


def report(as_json: bool, trial: api.GetVersionResponse, what: str, about: dict[str, object], *then: str) -> bool:
    """The verdict comes last, where a long output cannot hide it. Returns whether the bot has passed."""
    accepted, reason = trial.version.state == api.VERSION_STATE_ACCEPTED, trial.version.reason
    whole = about | {"accepted": accepted, "reason": reason or None, "outputs": outputs_as_json(trial.outputs)}
    verdict = f"{what} passed its trial." if accepted else f"{what} failed its trial. {reason}"
    tell(as_json, whole, *output_lines(trial.outputs), verdict, *then)
    return accepted
