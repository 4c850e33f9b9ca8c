"""Real servers for a client that blocks: one on a thread, and one in a process that can be killed."""

import asyncio
import re
import secrets
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager
from threading import Thread

from rentier.audit.game import audit_entries
from rentier.client import Client
from rentier.records.codec import read_command
from rentier.rules import Bid, CloseAuction, Pass
from rentier.v1.archive_service_pb2 import ReadGameRequest
from rentier.v1.game_pb2 import GameRecord
from rentier.v1.identity_pb2 import ROLE_OPERATOR, ROLE_PLAYER, IssueTokenRequest
from rentier.v1.lobby_pb2 import CreateGameRequest
from rentier.v1.tournament_service_pb2 import DirectRequest
from tests.support.command import rentier, start

# Nobody runs out of time by accident.
PATIENT = {"decision_ms": 600_000, "no_show_ms": 600_000}


class Host:
    """What an operator does for a test."""

    def __init__(self, address, operator_token, **options):
        self.address, self._options, self._clients = address, options, ExitStack()
        self._operator = self.connect(operator_token)._connection
        self.call = self._operator.call

    def connect(self, token="", address=None, **options):
        return self._clients.enter_context(Client(address or self.address, token, **self._options | options))

    def token(self, name=None, **more):
        """Without a name it is a new player's, who has no games."""
        name = name or f"player {secrets.token_hex(4)}"
        return self.call(IssueTokenRequest(role=ROLE_PLAYER, name=name, **more)).token

    def player(self, name=None, **options):
        return self.connect(self.token(name), **options)

    def table(self, outside=1, bots=("buyer",), clock=PATIENT, max_rounds=3, seed="1", **setup):
        setup |= {"bots": bots, "clock": clock, "max_rounds": max_rounds, "seed": seed}
        return self.call(CreateGameRequest(request_id=secrets.token_hex(), setup=setup, seats=outside + len(bots)))

    def direct(self, event_id, **act):
        call = self._operator._channel.unary_unary(
            "/rentier.v1.DirectorService/Direct", DirectRequest.SerializeToString
        )
        header = ("authorization", f"Bearer {self._operator.token}")
        call(DirectRequest(tournament_id=event_id, act=act), metadata=[header], wait_for_ready=True)

    def audited(self, game_id):
        """The records of a game that was played out, and passes its audit."""
        entries, more = [], True
        while more:
            stretch = self.call(ReadGameRequest(game_id=game_id, from_seq=len(entries)))
            entries, more = [*entries, *stretch.entries], stretch.more
        report = audit_entries(entries, game_id)
        assert report.ok, report
        records = [GameRecord.FromString(entry) for entry in entries[:-1]]
        assert not records[-1].closing.halt_reason
        return records

    def close(self):
        self._clients.close()


def moves_of(seat, records):
    """The seat's commands in order, with the bids and passes that each auction's close holds."""
    moves = []
    for record in records:
        command = read_command(record.command) if record.HasField("command") else None
        if isinstance(command, CloseAuction):
            amounts = [answer.amount for answer in command.answers if answer.seat == seat]
            moves += [Pass() if amount is None else Bid(amount) for amount in amounts]
        elif command and record.seat == seat:
            moves.append(command)
    return moves


def lapses_in(records):
    return [lapse for record in records for lapse in record.lapses]


def meanwhile(call, *arguments):
    """A future. Unlike a pool's thread, this one cannot keep a test that has failed from ending."""
    future = Future()

    def run():
        try:
            future.set_result(call(*arguments))
        except BaseException as error:
            future.set_exception(error)

    Thread(target=run, daemon=True).start()
    return future


@contextmanager
def host_on_a_thread(folder, **settings):
    from tests.support.gateway import serving  # here, as it loads every service

    ready, done = Future(), Future()

    async def serve():
        async with serving(folder, **settings) as served:
            issued = await served.services.account.issue_token(IssueTokenRequest(role=ROLE_OPERATOR))
            ready.set_result((served.address, issued.token))
            await asyncio.wrap_future(done)

    with ThreadPoolExecutor(1) as thread, ExitStack() as stack:
        work = thread.submit(asyncio.run, serve())
        stack.callback(work.result)
        stack.callback(done.set_result, None)
        wait([ready, work], return_when="FIRST_COMPLETED")
        host = Host(*ready.result(0), ca_file=settings.get("tls_cert_file"))
        stack.callback(host.close)
        yield host


class HostProcess(Host):
    """`rentier serve`. After `kill`, `start` brings it back at the same address."""

    def __init__(self, folder, web="off", log=None, env=None):
        self.folder, self.address, self.web, self._log = folder, "127.0.0.1:0", web, log
        self._env = {"RENTIER_LOG_LEVEL": "debug" if log else "warning"} | (env or {})
        self.start()
        try:
            super().__init__(self.address, rentier("token", "operator", "--data", folder).out.strip())
        except BaseException:
            self.kill()
            raise

    def start(self):
        call = ("serve", "--data", self.folder, "--listen", self.address, "--web", self.web)
        self._process = start(*call, env=self._env, stderr=self._log)
        self.address = re.search(r"127\.0\.0\.1:\d+", self._process.stdout.readline())[0]
        if self.web != "off":
            self.web = next(line for line in self._process.stdout if "http://" in line).partition("http://")[2].strip()

    def kill(self):
        self._process.kill()
        self._process.communicate()

    def close(self):
        super().close()
        self.kill()
