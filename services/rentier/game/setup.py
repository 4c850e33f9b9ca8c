"""Builds a game's opening, dice secret, key and bots from its tournament's records."""

from collections.abc import Collection, Iterable, Mapping

from rentier.bots.bot import Bot
from rentier.bots.roster import Listing
from rentier.domain.tournament.next_records import game_opening
from rentier.game.live_game import GameSetup
from rentier.platform.log import Entry, Log, Partition, partition_of
from rentier.platform.lru import LruCache
from rentier.platform.runtime.live import LiveIndex
from rentier.platform.runtime.reading import whole_stream
from rentier.records.chain import parse_or_empty
from rentier.records.codec import FORMAT_VERSION, read_edition, read_options
from rentier.records.dice import commitment_to, derive
from rentier.records.ids import SINGLE, game_id_of
from rentier.records.keys import HostKey, Keyring
from rentier.records.replay import is_too_new
from rentier.records.restores import renewed_secret
from rentier.rules.assembly import rules_revision
from rentier.v1 import game_pb2
from rentier.v1.game_pb2 import GameOpening, Seat, TableRef
from rentier.v1.tournament_pb2 import TableSeated, TournamentOpening, TournamentRecord

_MOST_OPENINGS = 32


class CannotHostError(Exception):
    """This host cannot play the game, though another might. The message is what is missing."""


def needs_opening(log: Log, own: Partition, first: Entry) -> bool:
    """A tournament can have games on any partition, and a lone game only on one."""
    if partition_of(log, own.topic, game_id_of(first.key)) == own:
        return True
    return parse_or_empty(TournamentRecord, first.value).opening.terms.format != SINGLE


class GameSetups:
    """It holds few tournaments' openings, so `fetch` or `note` one first, with no await in between."""

    def __init__(self, keys: Keyring, roster: Mapping[str, Listing]) -> None:
        self._keys, self._roster = keys, roster
        self._tournaments = LruCache[str, bytes]()

    def note(self, record: TournamentRecord) -> None:
        if record.HasField("opening"):
            self._tournaments.put(record.tournament_id, record.opening.SerializeToString())

    async def fetch(self, tournament_ids: Collection[str], indexes: Iterable[LiveIndex]) -> None:
        """Reads from the log the openings that it does not hold."""
        found = {id_: held for id_ in tournament_ids if (held := self._tournaments.get(id_)) is not None}
        missing = [id_ for id_ in tournament_ids if id_ not in found]
        for index in indexes if missing else ():
            for id_, entries in (await index.read(missing)).items():
                for record in whole_stream(TournamentRecord, index.partition, entries[:1]):
                    found[id_] = record.opening.SerializeToString()
        for id_, encoded in found.items():
            self._tournaments.put(id_, encoded)

    def trim(self) -> None:
        self._tournaments.trim(_MOST_OPENINGS)

    def forget(self, tournament_id: str) -> TournamentOpening | None:
        encoded = self._tournaments.pop(tournament_id)
        return TournamentOpening.FromString(encoded) if encoded else None

    def for_table(self, seated: TableSeated) -> GameSetup:
        tournament = self._tournament(seated.table)
        opening = game_opening(tournament, seated, commitment_to(self._secret(seated.table)))
        opening.rules_revision = rules_revision(read_edition(opening.edition), read_options(opening.options))
        return self.for_opening(seated.game_id, opening)

    def for_opening(self, game_id: str, opening: GameOpening, only_to_stop: bool = False) -> GameSetup:
        if is_too_new(opening):
            raise CannotHostError("a newer rentier")
        bots = [None if only_to_stop else self._bot(seat) for seat in opening.seats]
        lone = self._tournament(opening.table).terms.format == SINGLE
        return GameSetup(game_id, opening, self._secret(opening.table), self._key(opening.host_key), bots, lone)

    def _tournament(self, table: TableRef) -> TournamentOpening:
        if (encoded := self._tournaments.get(table.tournament_id)) is None:
            raise CannotHostError("a readable first record of the tournament")
        tournament = TournamentOpening.FromString(encoded)
        if tournament.format_version > FORMAT_VERSION:
            raise CannotHostError("a newer rentier")
        return tournament

    def _key(self, public: bytes) -> HostKey:
        if (key := self._keys.find(public)) is None:
            raise CannotHostError(f"the host key {public.hex()}")
        return key

    def _secret(self, table: TableRef) -> bytes:
        tournament = self._tournament(table)
        key = self._key(tournament.host_key)
        if table.renewed_ms:
            return derive(renewed_secret(key, table.tournament_id, table.renewed_ms), table.dice_label)
        return derive(key.mask(tournament.wrapped_secret, tournament.dice_commitment), table.dice_label)

    def _bot(self, seat: Seat) -> type[Bot] | None:
        if seat.control == game_pb2.CONTROL_OUTSIDE:
            return None
        listing = self._roster.get(seat.bot)
        # A house bot may change with an upgrade. A registered one must be the code that the log names.
        if listing is None or not (listing.is_house or listing.code_hash == seat.bot_hash):
            raise CannotHostError(f"the bot {seat.bot} as it was when it entered")
        return listing.kind
