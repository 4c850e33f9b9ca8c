"""`rentier trial`: a submission's trial, on a server that lasts only as long as the command."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from rentier.bots.roster import load_roster
from rentier.cli.auditing.targets import load_entries
from rentier.cli.directing.access import DirectorAccess
from rentier.cli.ladders.access import EntrantAccess
from rentier.cli.ladders.connecting import ladder_named, signed_in
from rentier.cli.ladders.submitting import report
from rentier.domain.ladder.settings import CLOCK, HOUSE_BOTS
from rentier.domain.submissions.archive import pack
from rentier.files import write_whole
from rentier.gateway.setup import bot_seats, terms_of
from rentier.platform.console import warn
from rentier.records import logfile
from rentier.records.ids import LADDER
from rentier.server.local_server import local_server
from rentier.server.service_registry import ServiceSet
from rentier.v1 import ladder_pb2 as api
from rentier.v1.game_service_pb2 import ListBotsRequest
from rentier.v1.ladder_log_pb2 import LadderAct, LadderOpening, LadderSettings
from rentier.v1.ladder_service_pb2 import OpenLadderRequest, StoreSubmissionRequest
from rentier.v1.lobby_pb2 import Setup

_STAND_IN = "trader"


def run(path: Path, typed_id: str, save: Path | None, access: EntrantAccess) -> bool:
    """Whether the bot passes."""
    file_name, content = pack(path)
    names_a_ladder = typed_id or access.server or access.bearer or access.code or access.name
    model = asyncio.run(_ladder_at(typed_id, access)) if names_a_ladder else _usual_ladder()
    with TemporaryDirectory(prefix="rentier-trial-") as folder:
        trial = asyncio.run(_play(Path(folder), model, StoreSubmissionRequest(file_name=file_name, content=content)))
        game = next((each.game_id for each in trial.outputs if each.game_id), "")
        if save and game:
            write_whole(save, logfile.pack(load_entries(game, DirectorAccess(data=Path(folder)))))
    saved = str(save) if save and game else None
    rules = f"the rules and limits of {model.ladder.name}" if names_a_ladder else "the default rules and limits"
    then = [f"It had {rules}. Nothing has been submitted.", *[f"Watch the game: rentier open {saved}"] * bool(saved)]
    return report(access.as_json, trial, "The bot", {"id": model.ladder.ladder_id or None, "file": saved}, *then)


async def _ladder_at(typed_id: str, access: EntrantAccess) -> api.GetLadderResponse:
    async with signed_in(access) as connection:
        request = api.GetLadderRequest(ladder_id=ladder_named(typed_id, connection.grant))
        found: api.GetLadderResponse = await connection.ask(request)
    return found


def _usual_ladder() -> api.GetLadderResponse:
    return api.GetLadderResponse(
        ladder={"house_bots": HOUSE_BOTS}, terms=terms_of(Setup(name="Trial", clock=CLOCK), LADDER, 0)
    )


async def _play(folder: Path, model: api.GetLadderResponse, bot: StoreSubmissionRequest) -> api.GetVersionResponse:
    async with local_server(folder, runner=True) as server:
        ladders = server.services.ladder
        bot.ladder_id = await _open_a_copy(server.services, model)
        [entrant] = (await ladders.get_roster(api.GetRosterRequest(ladder_id=bot.ladder_id))).entrants
        bot.player_id = entrant.player_id
        version = (await ladders.store_submission(bot)).version
        request = api.GetVersionRequest(ladder_id=bot.ladder_id, version=version.version, wait=True)
        while (found := await ladders.get_version(request)).version.state == api.VERSION_STATE_PENDING:
            pass
        return found


async def _open_a_copy(services: ServiceSet, model: api.GetLadderResponse) -> str:
    """It is paused, so that it plays only the trial."""
    given, hosted = model.ladder.settings, (await services.game.list_bots(ListBotsRequest())).bots
    opening = LadderOpening(
        terms=model.terms,
        settings=LadderSettings(table_size=given.table_size, limits=given.limits),
        house_bots=bot_seats([_at_home(name) for name in model.ladder.house_bots], hosted, ()),
    )
    request = OpenLadderRequest(key="trial", opening=opening, roster=[api.RosterRow(name="your bot")])
    id_ = (await services.ladder.open_ladder(request)).ladder_id
    await services.ladder.direct_ladder(api.DirectLadderRequest(ladder_id=id_, act=LadderAct(paused=True)))
    return id_


def _at_home(house_bot: str) -> str:
    """Its name is its bot's, with a number if the ladder has that bot twice."""
    if (bot := house_bot.partition(" ")[0]) in load_roster():
        return bot
    warn(f"Only the ladder's server has the bot {bot}, so {_STAND_IN} takes its place.")
    return _STAND_IN
