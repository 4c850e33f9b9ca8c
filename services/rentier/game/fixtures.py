"""From a tournament's table to all that its game is played with."""

import logging
from collections.abc import Mapping, Sequence

from rentier.bots.bot import Bot
from rentier.bots.roster import Listing
from rentier.game.match import Fixture
from rentier.records.codec import FORMAT_VERSION
from rentier.records.dice import commitment_to, derive
from rentier.records.keys import Keyring
from rentier.rules.options import RULES_VERSION
from rentier.v1 import game_pb2
from rentier.v1.game_pb2 import GameOpening, Seat, TableRef
from rentier.v1.tournament_pb2 import TableSeated, TournamentOpening

_logger = logging.getLogger(__name__)


class Fixtures:
    def __init__(self, keys: Keyring, roster: Mapping[str, Listing]) -> None:
        self._keys, self._roster = keys, roster
        self.tournaments: dict[str, TournamentOpening] = {}

    def for_table(self, seated: TableSeated) -> Fixture:
        tournament = self.tournaments[seated.table.tournament_id]
        opening = GameOpening(
            format_version=FORMAT_VERSION,
            rules_version=RULES_VERSION,
            rules=tournament.terms.rules,
            edition=tournament.terms.edition,
            options=tournament.terms.options,
            seats=seated.seats,
            host_key=tournament.host_key,
            dice_commitment=commitment_to(self._secret(seated.table)),
            seeded=tournament.seeded,
            table=seated.table,
        )
        return self.for_opening(seated.game_id, opening)

    def for_opening(self, game_id: str, opening: GameOpening) -> Fixture:
        key = self._keys.find(opening.host_key)
        return Fixture(game_id, opening, self._secret(opening.table), key, self._bots(game_id, opening.seats))

    def _secret(self, table: TableRef) -> bytes:
        tournament = self.tournaments[table.tournament_id]
        key = self._keys.find(tournament.host_key)
        return derive(key.mask(tournament.wrapped_secret, tournament.dice_commitment), table.dice_label)

    def _bots(self, game_id: str, seats: Sequence[Seat]) -> list[type[Bot] | None] | None:
        bots: list[type[Bot] | None] = []
        for seat in seats:
            listing = self._roster.get(seat.bot)
            if seat.control == game_pb2.CONTROL_OUTSIDE:
                bots.append(None)
            # A house bot may change with an upgrade. A registered one must be the code that the log names.
            elif listing and (listing.is_house or listing.code_hash == seat.bot_hash):
                bots.append(listing.kind)
            else:
                _logger.info("Game %s waits for a host with its bot %s.", game_id, seat.bot, extra={"game": game_id})
                return None
        return bots
