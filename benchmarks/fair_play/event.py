"""A tournament with planted pairs, played in this process with the real pairing, games and logs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from hashlib import sha256
from random import Random

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from benchmarks.fair_play.people import PEOPLE
from benchmarks.fair_play.ways import WAYS
from benchmarks.figures import QUICK_BOTS
from rentier.bots import Bot
from rentier.bots.roster import HOUSE_BOTS
from rentier.domain.pairing.competition import Competition
from rentier.domain.pairing.plan import Plan
from rentier.domain.pairing.stages import Stage
from rentier.game.live_game import GameSetup, LiveGame
from rentier.records.codec import FORMAT_VERSION, edition_message, options_message
from rentier.records.dice import commitment_to, derive
from rentier.records.ids import game_id_of
from rentier.records.keys import HostKey
from rentier.rules import Command, load_edition, preset
from rentier.rules.assembly import RULES_VERSION
from rentier.v1.auction_pb2 import AuctionResult
from rentier.v1.game_pb2 import CONTROL_REGISTERED_BOT, GameOpening, GameRecord, Seat, TableRef

BOTS: dict[str, type[Bot]] = {**HOUSE_BOTS, **PEOPLE}
FORMATS = ("swiss", "league")
_ENTRANTS_FOR_EACH_PAIR = 8
_KEY = HostKey(Ed25519PrivateKey.from_private_bytes(bytes(32)))


@dataclass(frozen=True)
class Setting:
    """With no `way`, nobody is planted. `field` is the bots of the honest, and `styles` those of the planted."""

    way: str
    format: str
    seed: int
    rules: str = "arena"
    field: tuple[str, ...] = QUICK_BOTS
    styles: tuple[str, ...] = ("trader", "buyer", "cautious")


class Event:
    """Pairs are planted at tables of the first round, since most pairs of a Swiss never meet."""

    def __init__(self, setting: Setting) -> None:
        self._setting, self._luck = setting, Random(f"{setting.way}/{setting.format}/{setting.seed}")
        luck, is_swiss = self._luck, setting.format == "swiss"
        size = luck.randint(16, 64) if is_swiss else luck.randint(8, 16)
        self._secret = luck.randbytes(32)
        self.id = sha256(self._secret).hexdigest()[:8]
        self._competition = Competition(Plan([Stage(setting.format, luck.randint(3, 6) if is_swiss else 0)]))
        self.names = [f"player {self._competition.enter(luck.getrandbits(48))}" for _ in range(size)]
        self.bots = [BOTS[setting.field[n % len(setting.field)]] for n in range(size)]
        self.planted: dict[frozenset[str], list[Command]] = {}
        """The favours that each pair has done so far."""

    def games(self) -> Iterator[list[bytes]]:
        competition = self._competition
        while competition.has_next_round:
            paired = competition.pair()
            if self._setting.way and not competition.round:
                for seats in self._luck.sample(paired.tables, len(self.names) // _ENTRANTS_FOR_EACH_PAIR):
                    self._plant(*self._luck.sample(seats, 2))
            competition.begin_round(paired.stage)
            for table, seats in enumerate(paired.tables, start=1):
                competition.seat(table, seats)
                entries = _play(self._fixture(competition.round, table, seats))
                last = GameRecord.FromString(entries[-2])
                if last.closing.halt_reason:
                    raise RuntimeError(f"Game {last.game_id} was halted: {last.closing.halt_reason}")
                end = last.events[-1].game_ended
                competition.decide(competition.round, table, 0, [seats[seat] for seat in end.ranking], list(end.worth))
                yield entries

    def _plant(self, giver: int, taker: int) -> None:
        favours = self.planted[frozenset((self.names[giver], self.names[taker]))] = []
        for one, other in ((giver, taker), (taker, giver)):
            parents = WAYS[self._setting.way], BOTS[self._luck.choice(self._setting.styles)]
            pact = {"partner_name": self.names[other], "gives": one == giver, "favours": favours}
            self.bots[one] = type("Planted", parents, pact)

    def _fixture(self, round_: int, table: int, seats: Sequence[int]) -> GameSetup:
        label, edition, rules = f"game/{round_}/{table}/1", load_edition(), self._setting.rules
        secret = derive(self._secret, label)
        opening = GameOpening(
            format_version=FORMAT_VERSION,
            rules_version=RULES_VERSION,
            rules=rules,
            edition=edition_message(edition),
            options=options_message(preset(rules, edition, max_rounds=200)),
            seats=[Seat(player_id=f"p{n}", name=self.names[n], control=CONTROL_REGISTERED_BOT) for n in seats],
            host_key=_KEY.public,
            dice_commitment=commitment_to(secret),
            seeded=True,
            table=TableRef(
                tournament_id=self.id, round=round_, table=table, attempt=1, dice_label=label, first_seat_starts=True
            ),
        )
        return GameSetup(game_id_of(self.id, round_, table), opening, secret, _KEY, [self.bots[n] for n in seats])


def _play(fixture: GameSetup) -> list[bytes]:
    entries: list[bytes] = []
    match = LiveGame(fixture, lambda _, entry: entries.append(entry))
    match.start(0)
    while not match.over:
        _, bids = match.play(1000, 0, lambda: True)
        if bids:
            match.settle(bids.number, AuctionResult(taken=bids.submissions), 0)
    return entries
