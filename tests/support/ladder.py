"""A ladder on a server in the test's process, and a runner that plays its seats itself, with no sandbox."""

import asyncio
from dataclasses import dataclass

import grpc

from rentier.v1 import ladder_service_pb2 as host
from rentier.v1.ladder_log_pb2 import LadderRecord
from rentier.v1.ladder_pb2 import ProgramOutput, ReadLadderRequest, SubmitBotRequest
from rentier.v1.tournament_pb2 import TournamentRecord
from rentier.v1.tournament_service_pb2 import AwaitTournamentRequest, ReadTournamentRequest
from tests.support.gateway import PATIENT, Caller, Served


def bot_file(mark=""):
    return f"from rentier.bots import Bot\n\n\nclass Mine(Bot):\n    pass  # {mark}\n".encode()


async def submit(player, content, file_name="bot.py", **fields):
    """The call, which gives a SubmitBotResponse when it is awaited."""
    call = player.submit_bot()
    try:
        await call.write(SubmitBotRequest(file_name=file_name, **fields))
        for start in range(0, len(content), 250_000):
            await call.write(SubmitBotRequest(content=content[start : start + 250_000]))
        await call.done_writing()
    except (asyncio.InvalidStateError, grpc.RpcError):
        pass  # it has been refused, which awaiting the call shows
    return call


async def code_of(player, version):
    first = await player.read_code(version=version)
    rest = [await player.read_code(version=version, part=part) for part in range(1, first.parts)]
    return b"".join(part.content for part in (first, *rest))


class FakeRunner:
    """Its programs resign at their first throw, or with `resigns=False` play every default."""

    def __init__(self, served, resigns=True):
        self.served, self.resigns = served, resigns

    async def take(self):
        """None if nothing is to be played within two seconds."""
        response = await self.served.services.ladder.take_job(host.TakeJobRequest())
        return response.job if response.HasField("job") else None

    async def play(self, job):
        """Plays its games, and does not finish it. Returns their ids."""
        services = self.served.services
        await services.ladder.begin_job(host.BeginJobRequest(match_id=job.match_id))
        games, length, over = [], 0, False
        while not over:
            await services.ladder.keep_job(host.KeepJobRequest(match_id=job.match_id))
            progress = await services.tournament.await_tournament(
                AwaitTournamentRequest(tournament_id=job.match_id, length=length)
            )
            read = await services.tournament.read_tournament(
                ReadTournamentRequest(tournament_id=job.match_id, from_seq=length)
            )
            length, over = length + len(read.entries), progress.over
            for record in map(TournamentRecord.FromString, read.entries):
                if game_id := record.table_seated.game_id:
                    games.append(game_id)
                    await asyncio.gather(*(self._play_seat(game_id, each.player_id) for each in job.programs))
        return games

    async def finish(self, job, games=(), **report):
        printed = [
            ProgramOutput(version=each.version, game_id=game_id, text=f"{each.player_id} in {game_id}\n")
            for each in job.programs
            for game_id in games
        ]
        request = host.FinishJobRequest(match_id=job.match_id, **{"outputs": printed} | report)
        await self.served.services.ladder.finish_job(request)

    async def run(self, matches=1):
        """Takes, plays and finishes that many, and returns the last."""
        for _ in range(matches):
            job = await self.take()
            await self.finish(job, await self.play(job))
        return job

    async def _play_seat(self, game_id, player_id):
        request = host.IssueSeatTokenRequest(game_id=game_id, player_id=player_id)
        token = (await self.served.services.ladder.issue_seat_token(request)).token
        stream = await Caller(self.served.channel, token).sit()
        await stream.play(self._command_for)
        stream.close()

    def _command_for(self, prompt):
        """A resignation out of turn, as in an auction, would leave the prompt open."""
        return {"resign": {}} if self.resigns and prompt.default_command.HasField("roll") else prompt.default_command


@dataclass
class ServedLadder:
    served: Served
    id: str
    code: str
    director: Caller

    @classmethod
    async def made(cls, served, roster=(), setup=None, **settings):
        """By default its tables seat two, and its games last two rounds."""
        director = await served.caller("director")
        setup = {"name": "Class", "max_rounds": 2, "clock": PATIENT, "bots": ["buyer"]} | (setup or {})
        made = await director.create_ladder(setup=setup, settings={"table_size": 2} | settings, roster=roster)
        return cls(served, made.ladder_id, made.code, director)

    async def entrant(self, name, *, with_a_bot=False):
        """With a bot, it has passed its trial, unless another trial was waiting."""
        made = await self.served.stranger.register(code=self.code, name=name)
        player = Caller(self.served.channel, made.token, made.grant)
        if with_a_bot:
            await (await submit(player, bot_file(name)))
            await FakeRunner(self.served).run()
        return player

    async def act(self, **act):
        return (await self.director.direct_ladder(ladder_id=self.id, act=act)).ladder

    async def entries(self):
        entries = []
        while more := await self._entries_after(len(entries)):
            entries += more
        return entries

    async def records(self):
        return list(map(LadderRecord.FromString, await self.entries()))

    async def _entries_after(self, seq):
        return (
            await self.served.services.ladder.read_ladder(ReadLadderRequest(ladder_id=self.id, from_seq=seq))
        ).entries
