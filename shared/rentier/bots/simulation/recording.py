"""Turns a simulated game's moves into a sealed log, such as a host writes."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field
from hashlib import sha256

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from rentier.bots.playout import Move
from rentier.bots.simulation.plan import SimulationPlan
from rentier.bots.simulation.results import PlayedGame
from rentier.bots.table import Lapse
from rentier.platform.clock import system_clock
from rentier.records import codec
from rentier.records.chain import Chain
from rentier.records.dice import VerifiableChance, commitment_to
from rentier.records.keys import HostKey
from rentier.rules import engine
from rentier.rules.assembly import rules_revision, rules_version
from rentier.rules.commands import HOST
from rentier.v1 import game_pb2
from rentier.v1.game_pb2 import GameClosing, GameOpening, GameRecord, Seat


@dataclass(frozen=True)
class Selection:
    """Every game if no bot is named, and otherwise those that any of them lost or failed in."""

    losses_of: frozenset[str] = frozenset()
    failures_of: frozenset[str] = frozenset()

    def has(self, game: PlayedGame) -> bool:
        if not (self.losses_of or self.failures_of):
            return True
        return bool(self.losses_of - {game.winner}) or any(each.bot in self.failures_of for each in game.failures)


@dataclass(frozen=True)
class Recording:
    """Which games get a log. Each run has a key and ids of its own, since an edited bot plays a seed differently."""

    rules: str  # the name of the preset
    selection: Selection = Selection()
    private_key: bytes = field(default_factory=lambda: secrets.token_bytes(32), repr=False)

    def game_id(self, number: int) -> str:
        return f"{sha256(self.private_key).hexdigest()[:8]}-{number}"

    def log_of(self, plan: SimulationPlan, game: PlayedGame, moves: Sequence[Move], lapses: list[Lapse]) -> list[bytes]:
        """Plays the moves again, and asks no bot, so it is the same game even if a bot does not repeat itself."""
        key = HostKey(Ed25519PrivateKey.from_private_bytes(self.private_key))
        secret, opening = plan.dice_secret(game.number), self._opening(plan, game, key)
        state, chance = plan.new_state(), VerifiableChance(secret, opening.seats)
        now = codec.time_bytes(system_clock())

        def body(given: bytes, events: bytes) -> bytes:
            return now + given + events + codec.waiting_bytes(state.waiting, state.actor)

        first = body(GameRecord(seat=HOST).SerializeToString(), codec.events_bytes(engine.start(state, chance)))
        bodies = [first + GameRecord(opening=opening).SerializeToString()]
        for (seat, command, _), its_lapses in zip(moves, _lapses_by_move(moves, lapses), strict=True):
            events = codec.events_bytes(engine.enact(state, seat, command, chance))
            bodies.append(body(codec.command_bytes(seat, command), events) + _lapse_bytes(its_lapses))
        bodies[-1] += GameRecord(closing=GameClosing(dice_secret=secret)).SerializeToString()
        chain = Chain(self.game_id(game.number))
        return [*[chain.link(each) for each in bodies], chain.seal(key)]

    def _opening(self, plan: SimulationPlan, game: PlayedGame, key: HostKey) -> GameOpening:
        names, seats = player_names(plan), []
        for index in game.seating:
            bot = plan.listings[index]
            control = game_pb2.CONTROL_HOUSE_BOT if bot.is_house else game_pb2.CONTROL_REGISTERED_BOT
            name, player_id = names[index], f"p{index + 1}"
            seats.append(Seat(player_id=player_id, name=name, control=control, bot=bot.name, bot_hash=bot.code_hash))
        return GameOpening(
            format_version=codec.FORMAT_VERSION,
            rules_version=rules_version(plan.edition, plan.options),
            rules_revision=rules_revision(plan.edition, plan.options),
            rules=self.rules,
            edition=codec.edition_message(plan.edition),
            options=codec.options_message(plan.options),
            seats=seats,
            host_key=key.public,
            dice_commitment=commitment_to(plan.dice_secret(game.number)),
            seeded=True,
        )


def player_names(plan: SimulationPlan) -> list[str]:
    """For each of the plan's bots. One that has several seats is numbered."""
    names = [listing.name for listing in plan.listings]
    return [f"{name} {names[: n + 1].count(name)}" if names.count(name) > 1 else name for n, name in enumerate(names)]


def _lapses_by_move(moves: Sequence[Move], lapses: list[Lapse]) -> list[list[Lapse]]:
    """An unprompted lapse waits for another player's move, since it would mark the seat's own as a default."""
    by_move, waiting, taken = [], list[Lapse](), 0
    for seat, _, so_far in moves:
        due, taken = waiting + lapses[taken:so_far], so_far
        waiting = [lapse for lapse in due if lapse.unprompted and seat in (lapse.seat, HOST)]
        by_move.append([lapse for lapse in due if not (lapse.unprompted and seat in (lapse.seat, HOST))])
    return by_move


def _lapse_bytes(lapses: Sequence[Lapse]) -> bytes:
    logged = [game_pb2.Lapse(seat=x.seat, cause=f"CAUSE_{x.cause.upper()}", detail=x.detail) for x in lapses]
    return GameRecord(lapses=logged).SerializeToString() if logged else b""
