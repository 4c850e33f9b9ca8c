"""A tournament of one table, and a director called Dee who overrules it."""

import secrets
import time

from rentier.v1.identity_pb2 import ROLE_DIRECTOR, IssueTokenRequest
from rentier.v1.lobby_pb2 import CreateTournamentRequest
from rentier.v1.tournament_service_pb2 import ListActsRequest, ListTablesRequest
from tests.client.hosts import PATIENT, Host

BOTS = ("Aspen", "Birch", "Cedar", "Elm")


class Cup:
    """Each round waits for Dee, and so does the close."""

    def __init__(self, host, people=(), rounds=1, max_rounds=8, seats=4, decision_ms=0, **more):
        self.token = host.call(IssueTokenRequest(role=ROLE_DIRECTOR, name="Dee")).token
        self._host, self._dee = host, Host(host.address, self.token)
        clock = PATIENT | ({"decision_ms": decision_ms, "bank_ms": 0} if decision_ms else {})
        setup = {"name": "Cup", "max_rounds": max_rounds, "clock": clock, "seed": secrets.token_hex()}
        regulations = {"manual": True, "table_size": seats}
        wanted = CreateTournamentRequest(setup=setup, rounds=rounds, regulations=regulations, **more)
        self.id = self._dee.call(wanted).tournament_id
        self.game = f"{self.id}-1-1"
        bots = [{"name": name, "bot": "buyer"} for name in BOTS[: seats - len(people)]]
        self.act(enter={"signups": bots})
        self.tokens = {name: host.token(name, event_id=self.id) for name in people}
        for token in self.tokens.values():
            host.connect(token).join(self.id)

    def __enter__(self):
        self.act(advance={})
        return self

    def __exit__(self, *failure):
        self._dee.close()

    def act(self, why="", **kind):
        self._dee.direct(self.id, why=why, **kind)

    def acts(self, kind):
        lines = self._host.call(ListActsRequest(tournament_id=self.id)).acts
        return [line.act for line in lines if line.act.HasField(kind)]

    def line(self, game=""):
        return self._host.call(ListTablesRequest(tournament_id=self.id, game_ids=[game or self.game])).tables[0]

    def ranking(self, game=""):
        """Waits for the game's result."""
        for _ in range(3000):
            if (line := self.line(game)).result.state != "in_play":
                return [each.name for each in line.result.ranking]
            time.sleep(0.02)
        raise AssertionError("The game gets no result.")
