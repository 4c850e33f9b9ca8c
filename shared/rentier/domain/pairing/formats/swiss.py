"""Swiss and duplicate: entrants who stand near each other meet, and nobody is eliminated."""

from rentier.domain.pairing.byes import bye_candidates, choose_byes
from rentier.domain.pairing.formats.base import Format, Pairing, PairingInput
from rentier.domain.pairing.seeded import seeded_round
from rentier.domain.pairing.swiss_pairs import swiss_pairs
from rentier.domain.pairing.swiss_tables import swiss_round
from rentier.domain.pairing.tables import FULL_TABLE

FEWEST_ROUNDS = 3


class Swiss(Format):
    takes_late_entries = True

    def rounds_for(self, entrants: int) -> int:
        return default_rounds(entrants, self.stage.table_size)

    def pair(self, given: PairingInput) -> Pairing:
        field, earlier, size, most = given.field, given.earlier_tables(), self.stage.table_size, self.stage.most_seats
        has_a_bye = size == 2 and len(field) % 2
        if size == 2 and given.version > 1 and not given.seeded:
            may_rest = bye_candidates(field[::-1], given.rounds) if has_a_bye else []
            tables, byes = swiss_pairs(field, earlier, given.clubs_of(field), may_rest)
        else:
            byes = choose_byes(field[::-1], int(has_a_bye), given.rounds)
            order = [each for each in field if each not in byes]
            if given.seeded:
                tables = seeded_round(order, earlier, size, given.clubs_of(order), most)
            else:
                tables = swiss_round(order, earlier, size, given.clubs_of(order), most)
        return [given.seats.arrange(table) for table in tables], byes


class Duplicate(Swiss):
    """Each table plays the same dice once from every seat."""

    rotates_seats = True


def default_rounds(entrants: int, table_size: int = FULL_TABLE) -> int:
    """At least three rounds, and enough that only one entrant can win them all."""
    rounds = FEWEST_ROUNDS
    while table_size**rounds < entrants:
        rounds += 1
    return rounds
