"""A whole server in the test's own process, called over real gRPC on loopback."""

import asyncio
from contextlib import asynccontextmanager
from functools import partial

import grpc
from google.rpc import error_details_pb2
from grpc import aio
from grpc_status import rpc_status

from rentier.audit.game import audit_entries
from rentier.bots.roster import load_roster
from rentier.platform.rpc.methods import PUBLIC_METHODS
from rentier.platform.runtime.game_source import entries_of
from rentier.platform.settings import Settings
from rentier.server.process import server_process
from rentier.server.service_registry import SERVICES
from rentier.v1.game_pb2 import GameRecord
from rentier.v1.identity_pb2 import IssueTokenRequest
from rentier.v1.play_pb2 import Action, PlayRequest

METHODS = {method.name: method for method in PUBLIC_METHODS}
# Nobody runs out of time by accident.
PATIENT = {"decision_ms": 600_000, "no_show_ms": 600_000}


def channel_to(address):
    """A plain client's, with the cap on reconnecting that the manual asks for."""
    options = [
        ("grpc.enable_http_proxy", 0),
        ("grpc.use_local_subchannel_pool", 1),
        ("grpc.max_reconnect_backoff_ms", 1000),
    ]
    return aio.insecure_channel(address, options)


class Caller:
    """`caller.create_game(setup={...})` makes that public call, with the caller's token."""

    def __init__(self, channel, token="", grant=None):
        self.channel, self.token, self.grant = channel, token, grant

    def __getattr__(self, name):
        method = METHODS[name]
        shape = f"{'stream' if method.takes_a_stream else 'unary'}_{'stream' if method.sends_a_stream else 'unary'}"
        rpc = getattr(self.channel, shape)(
            method.path, method.request.SerializeToString, partial(_parse, method.response)
        )
        metadata = [("authorization", f"Bearer {self.token}")] if self.token else []
        if method.takes_a_stream:
            return lambda: rpc(metadata=metadata)
        return lambda **fields: rpc(method.request(**fields), metadata=metadata)

    async def sit(self, **follow):
        stream = self.play()
        await stream.write(PlayRequest(follow=follow))
        return PlayerStream(stream)

    async def do(self, prompt, command=None, **changes):
        """The outcome of answering a prompt by the unary call; by default with its default."""
        return (await self.act(action=answer_to(prompt, command, **changes))).outcome


class PlayerStream:
    """One Play stream, and all that it has been sent."""

    def __init__(self, stream):
        self.stream, self.frames, self.outcomes, self.updates, self._prompts = stream, [], [], [], []

    async def read(self):
        """False when the stream has ended."""
        if (frame := await self.stream.read()) is aio.EOF:
            return False
        self.frames.append(frame)
        self.outcomes += frame.outcomes
        self.updates += frame.updates
        self._prompts += frame.prompts
        return True

    async def prompt(self):
        """The next one, or None once a game is over."""
        while not self._prompts:
            if any(update.over for update in self.updates) or not await self.read():
                return None
        return self._prompts.pop(0)

    async def send(self, *actions):
        await self.stream.write(PlayRequest(actions=actions))

    async def play(self, choose=lambda prompt: prompt.legal.commands[0], until=lambda prompt: False):
        """Answers prompts. Returns the one that `until` picks, unanswered, or None at the end of the game."""
        while (prompt := await self.prompt()) and not until(prompt):
            try:
                await self.send(answer_to(prompt, choose(prompt)))
            except asyncio.InvalidStateError:
                continue  # the stream has ended, and what is left of it is still to be read
        return prompt

    def close(self):
        self.stream.cancel()


def answer_to(prompt, command=None, **changes):
    fields = {"game_id": prompt.game_id, "prompt_id": prompt.id, "command_id": prompt.command_id}
    return Action(command=prompt.default_command if command is None else command, **fields | changes)


class Served:
    def __init__(self, process, channel):
        self.address, self.services, self.channel = process.address, process.services, channel
        self.stranger = Caller(channel)

    async def caller(self, role, name="", event_id="", **more):
        request = IssueTokenRequest(role=f"ROLE_{role.upper()}", name=name, event_id=event_id, **more)
        issued = await self.services.account.issue_token(request)
        return Caller(self.channel, issued.token, issued.grant)

    async def table(self, *names, bots=(), clock=PATIENT, max_rounds=5, seed="1", **setup):
        """A lone game with these outside players, who follow the bots in seat order. Returns its id, and them."""
        setup |= {"bots": bots, "clock": clock, "max_rounds": max_rounds, "seed": seed}
        made = await (await self.caller("director")).create_game(setup=setup, seats=len(names) + len(bots))
        players = [await self.caller("player", name) for name in names]
        for player in players:
            await player.join_game(game_id=made.game_id, code=made.code)
        return made.game_id, *players

    async def entries(self, game_id):
        return await entries_of(self.services.archive.read_game, game_id)

    async def records(self, game_id):
        return [GameRecord.FromString(entry) for entry in await self.entries(game_id)]

    async def audited(self, game_id):
        """The records of a game that is over, and passes its audit."""
        report = audit_entries(await self.entries(game_id), game_id)
        assert report.ok, report
        assert not any("halted" in note for note in report.notes), report
        return await self.records(game_id)


@asynccontextmanager
async def serving(folder, *, port=0, roster=None, **settings):
    """Entered again on the same folder, it is the same server after a restart."""
    settings = Settings(data=folder, **settings)
    async with server_process(settings, SERVICES, "127.0.0.1", port, roster or load_roster()) as process:
        work, test = asyncio.create_task(process.node.run()), asyncio.current_task()
        work.add_done_callback(lambda _: work.cancelled() or test.cancel())
        try:
            await process.node.has_been_ready.wait()
            async with channel_to(process.address) as channel:
                yield Served(process, channel)
        finally:
            work.cancel()
            await asyncio.wait([work])
            assert work.cancelled(), work.exception()


async def failure_of(call):
    """The status code and the reason with which a call, or a stream that is read to its end, fails."""
    try:
        if hasattr(call, "read"):
            while await call.read() is not aio.EOF:
                pass
        else:
            await call
    except grpc.RpcError:
        pass
    else:
        return "OK", ""
    info, status = error_details_pb2.ErrorInfo(), await rpc_status.aio.from_call(call)
    assert status, await call.details()
    assert status.details[0].Unpack(info)
    assert info.domain == "rentier"
    return (await call.code()).name, info.reason


def _parse(kind, data):
    message = kind.FromString(data)
    assert message.ByteSize() == len(data), "A field is given twice, and some clients would keep only the last."
    return message
