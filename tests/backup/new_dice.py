"""A tournament without a seed whose backup is played on twice, and what a dishonest host could make of its log."""

from types import SimpleNamespace

from rentier.platform.key_folder import read_keys
from rentier.platform.log import GAMES
from rentier.records.dice import commitment_to
from rentier.v1.game_pb2 import GameRecord
from rentier.v1.tournament_pb2 import TournamentRecord
from rentier.v1.tournament_service_pb2 import GetTournamentRequest
from tests.backup.moving import hosting, moved, opens_an_auction, until_last
from tests.support.games import reseal
from tests.support.hosting import application, stored_streams, until


async def played_twice(folder):
    """It is restored before its first game begins, and during that game. `lost` goes on from before the second time."""
    async with hosting(folder, "tournament") as services:
        request = application(entrants=4, rounds=2, seed=None, max_rounds=12, bots=["random"])
        id_ = (await services.tournament.open_tournament(request)).tournament_id
    async with hosting(folder := await moved(folder, 2), "game") as services:
        await until_last(services, GAMES, 1, opens_an_auction)
    restored = await _played_out(await moved(folder, 3), id_)
    return SimpleNamespace(
        restored=restored, lost=await _played_out(folder, id_), key=read_keys(folder / "keys").current
    )


async def _played_out(folder, id_):
    async with hosting(folder) as services:

        async def is_over():
            return (await services.tournament.get_tournament(GetTournamentRequest(tournament_id=id_))).finished

        await until(is_over)
        return await stored_streams(services, id_)


def records(entries, kind=GameRecord):
    return [kind.FromString(entry) for entry in entries[:-1]]


def forgeries(played):
    """By name: the tournament's streams, and words of the fault."""
    (own, first, second), key, chosen = played.restored, played.key, bytes(32)
    found = {}

    game = records(first)
    game[-1].closing.renewed_secrets[0] = chosen
    found["a game reveals another secret"] = [own, reseal(game, key), second], "that its restores commit to"

    game = records(first)
    game[-1].closing.renewed_secrets.append(chosen)
    found["a game reveals a secret too many"] = [own, reseal(game, key), second], "that its restores commit to"

    tournament = records(own, TournamentRecord)
    tournament[-1].closing.renewed_secrets[1] = chosen
    found["the tournament reveals another secret"] = [reseal(tournament, key), first, second], "its restores commit to"

    [_, restore] = [record.restored for record in tournament if record.HasField("restored")]
    restore.dice_commitment = commitment_to(chosen)
    found["the games' dice have another source"] = [reseal(tournament, key), first, second], "do not derive"
    return found
