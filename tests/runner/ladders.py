"""A ladder on a real server, as its director and its entrants call it."""

import secrets
import time
from textwrap import dedent, indent

from rentier.domain.submissions.archive import pack
from rentier.v1 import ladder_pb2 as api
from rentier.v1.ladder_log_pb2 import LadderRecord

_PIECE_BYTES = 250_000


def bot(on_roll="return None", before=""):
    """The text of a bot that does this when it is asked to throw."""
    imports = "import os, socket, subprocess, sys, threading, time\nfrom rentier.bots import Buyer\n"
    body = indent(dedent(on_roll).strip(), " " * 8)
    return f"{imports}{dedent(before)}\nclass Mine(Buyer):\n    def on_roll(self, view):\n{body}\n"


def until(condition, patience_s=240):
    give_up = time.monotonic() + patience_s
    while not (found := condition()):
        assert time.monotonic() < give_up
        time.sleep(0.1)
    return found


class Ladder:
    """It begins paused, so that only trials are played. Its games are short."""

    def __init__(self, host, folder, clock=None, max_rounds=5, **settings):
        self._host, self._folder, self._clients = host, folder, {}
        setup = {"name": "class", "max_rounds": max_rounds, "clock": clock}
        made = host.call(api.CreateLadderRequest(request_id=secrets.token_hex(), setup=setup, settings=settings))
        self.id, self.code = made.ladder_id, made.code
        self.direct(paused=True)

    def direct(self, **act):
        self._host.call(api.DirectLadderRequest(ladder_id=self.id, act=act))

    def submit(self, name, code):
        """`code` is a path, the text of a lone file, or a folder's texts by their names. Gives the version's number."""
        if name not in self._clients:
            self._clients[name] = self._host.connect()
            self._clients[name].register(self.code, name)
        file_name, content = pack(self._written(code) if isinstance(code, str | dict) else code)
        starts = range(0, len(content), _PIECE_BYTES)
        pieces = (api.SubmitBotRequest(file_name=file_name, content=content[at : at + _PIECE_BYTES]) for at in starts)
        return self._clients[name]._connection._start(api.SubmitBotRequest, pieces, 120).version.version

    def _written(self, code):
        (folder := self._folder / secrets.token_hex(4)).mkdir()
        for name, text in ({"my_bot.py": code} if isinstance(code, str) else code).items():
            (folder / name).write_text(text)
        return folder / "my_bot.py" if isinstance(code, str) else folder

    def version(self, number):
        return self._host.call(api.GetVersionRequest(ladder_id=self.id, version=number, wait=True))

    def verdict(self, number):
        """The version, and all that its trial printed."""
        until(lambda: self.version(number).version.state != api.VERSION_STATE_PENDING)
        found = self.version(number)
        return found.version, "".join(output.text for output in found.outputs)

    def accept(self, number):
        version, output = self.verdict(number)
        assert version.state == api.VERSION_STATE_ACCEPTED, version.reason + output
        return output

    def summary(self):
        return self._host.call(api.GetLadderRequest(ladder_id=self.id))

    def matches(self):
        return self._host.call(api.ListMatchesRequest(ladder_id=self.id, page_size=200)).matches

    def output(self, match, version):
        request = api.GetProgramOutputRequest(ladder_id=self.id, match=match, version=version)
        return {each.game_id: each.text for each in self._host.call(request).outputs}

    def standings(self):
        return self._host.call(api.GetLadderStandingsRequest(ladder_id=self.id)).standings

    def facts(self, kind):
        entries = []
        while more := self._host.call(api.ReadLadderRequest(ladder_id=self.id, from_seq=len(entries))).entries:
            entries += more
        return [getattr(record, kind) for record in map(LadderRecord.FromString, entries) if record.HasField(kind)]

    def rest(self):
        """Pauses it, and waits for the matches in play."""
        self.direct(paused=True)
        until(lambda: len(self.facts("match_drawn")) == len(self.facts("match_ended")))
