"""What is played: the seed picks each event, its rules, its players and what its director does."""

import asyncio
from contextlib import suppress
from functools import partial

from rentier.errors import ConflictError
from rentier.records.codec import edition_message, options_message
from rentier.rules import load_edition
from rentier.rules.presets import PRESETS, hosted_preset
from rentier.v1.game_pb2 import CONTROL_HOUSE_BOT
from rentier.v1.identity_pb2 import ROLE_DIRECTOR, ROLE_PLAYER
from tests.simulator.client import Client
from tests.simulator.player import Player

_BOTS = ("random", "random", "cautious", "buyer", "trader")
# Nobody runs out of time by this one, so a prompt that never comes stops the game, and is found.
_PATIENT = {"decision_ms": 3_600_000, "no_show_ms": 3_600_000}
_STRICT = {"decision_ms": 700, "bank_ms": 500, "no_show_ms": 2000}


def events_of(cluster):
    random = cluster.world.random_for("events")
    kinds = random.choice(
        [
            [Event.lone_game],
            [Event.lone_game, Event.bot_tournament],
            [Event.lone_game, Event.bot_tournament],
            [Event.tournament],
            [Event.tournament],
            [Event.bot_tournament, Event.bot_tournament],
        ]
    )
    return [Event(cluster, number, kind) for number, kind in enumerate(kinds, start=1)]


class Event:
    def __init__(self, cluster, number, kind):
        self.id, self.players, self.acts, self.webhook = "", [], {}, None
        self.director = Client(cluster, f"director{number}")
        self._cluster, self._number, self._kind, self._random = cluster, number, kind, self.director.random
        random = self._random
        self._edition = random.choice(["classic"] * 6 + ["junior", "millionaire"])
        others = list(PRESETS) if self._edition == "classic" else []
        self._rules = random.choice(["arena", "classic"] * 5 + others)
        self._clock = random.choice((_PATIENT, _STRICT))
        spans = cluster.world.random_for(f"spans {number}")
        self._protest_ms = spans.choice((0, 4000, 4000))
        # No run lasts as long.
        self._time_limit = ["minutes=9"] * (self._edition == "classic" and spans.random() < 0.3)
        editions = cluster.world.random_for(f"edition {number}")
        if self._rules in ("arena", "classic") and editions.random() < 0.2:
            self._edition = editions.choice(("empire", "passport", "rivals", "city"))
        # When everybody leaves for a while, so that their games are unloaded, and for how long.
        # Near the end of that, the games may change owners.
        breaks = cluster.world.random_for(f"break {number}")
        self._break_s = (breaks.uniform(0, 1.5), breaks.uniform(3, 7)) if breaks.random() < 0.6 else None

    def start(self):
        return self.director.spawn(self._kind(self))

    async def bot_tournament(self):
        random, edition = self._random, load_edition(self._edition)
        format_, size = random.choice([("swiss", 4), ("swiss", 7), ("knockout", 5), ("league", 3), ("duplicate", 2)])
        options = hosted_preset(self._rules, edition, [f"max_rounds={random.randint(2, 4)}", *self._time_limit])
        terms = {"edition": edition_message(edition), "options": options_message(options), "rules": self._rules}
        terms |= {"name": self.director.name, "format": format_, "rounds": self._rounds(format_)}
        terms["regulations"] = {"games_at_once": random.choice((0, 1)), "protest_ms": self._protest_ms}
        bots = [{"name": f"bot {n}", "bot": random.choice(_BOTS), "control": CONTROL_HOUSE_BOT} for n in range(size)]
        opened = await self.director.operate("open_tournament", terms=terms, entrants=bots)
        self.id = opened.tournament_id
        await asyncio.sleep(random.uniform(0, 1))
        await self.director.operate("list_standings", tournament_id=self.id)

    async def lone_game(self):
        people = self._random.choice((1, 2, 2, 3))
        setup = self._setup(bots=self._random.randint(people == 1, 4 - people), max_rounds=3 if people < 2 else 2)
        await self.director.get_token(ROLE_DIRECTOR)
        made = await self.director.call("create_game", request_id="1", setup=setup, seats=people + len(setup["bots"]))
        await self._hold(made.event_id, people, "join_game", code=made.code)

    async def tournament(self):
        people, size = self._random.choice([(1, 4), (2, 3), (2, 6)])
        format_ = self._random.choice(("swiss", "swiss", "knockout"))
        setup, rounds = self._setup(bots=size - people, max_rounds=3 - people), self._rounds(format_)
        await self.director.get_token(ROLE_DIRECTOR)
        made = await self.director.call(
            "create_tournament", request_id="1", setup=setup, seats=size, format=format_, rounds=rounds
        )
        await self._hold(made.tournament_id, people, "enter_tournament", code=made.code)

    def _rounds(self, format_):
        return {"swiss": self._random.choice((1, 2)), "duplicate": 1}.get(format_, 0)

    def _setup(self, bots, max_rounds):
        chosen = {"rules": self._rules, "edition": self._edition, "clock": self._clock, "max_rounds": max_rounds}
        return chosen | {"bots": self._random.choices(_BOTS, k=bots), "options": self._time_limit}

    async def _hold(self, event_id, people, entry, **fields):
        self.id = event_id
        self.players = [
            Player(self._cluster, f"player{self._number}{letter}", self._clock["decision_ms"])
            for letter in "abc"[:people]
        ]
        if self._random.random() < 0.15:
            hook = {"request_id": "1", "url": "https://receiver.invalid/", "filter": {"event_id": event_id}}
            self.webhook = (await self.director.call("create_webhook", **hook)).webhook

        async def enter(player):
            await player.get_token(ROLE_PLAYER)
            await player.call(entry, nonce=player.random.randbytes(8), **fields)

        await asyncio.gather(*(player.spawn(enter(player)) for player in self.players))
        if self._break_s:
            self._cluster.world.later(sum(self._break_s) - 1, self._cluster.groups.rebalance, "game")
        await asyncio.gather(self._direct(), *(player.spawn(self._play(player)) for player in self.players))

    async def _play(self, player):
        play = partial(player.play, self.id, may_leave=self._clock is _STRICT)
        if self._break_s:
            with suppress(TimeoutError):
                return await asyncio.wait_for(play(), self._break_s[0])
            await asyncio.sleep(self._break_s[1])
        return await play()

    async def _direct(self):
        pause, announce = [{"pause": {}}, {"resume": {}}], [{"announce": {"text": "Hello."}}]
        removal = [{"disqualify": {"player": self.players[0].player_id}}] * (self._kind is Event.tournament)
        for number, act in enumerate(self._random.choice([[], [], pause, announce, removal])):
            await asyncio.sleep(self._random.uniform(0, 4 if self._break_s else 1.5))
            act |= {"why": "The seed says so.", "request_id": f"act {number}"}
            with suppress(ConflictError):  # the event may be over
                self.acts[act["request_id"]] = (await self.director.call("direct", tournament_id=self.id, act=act)).seq
