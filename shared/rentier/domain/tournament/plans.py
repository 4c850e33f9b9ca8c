"""Turns a tournament's stored terms into a pairing `Plan`."""

from rentier.domain.pairing.formats import stages_of
from rentier.domain.pairing.plan import PAIRING_VERSION, Plan
from rentier.domain.pairing.stages import Stage
from rentier.domain.pairing.tables import FULL_TABLE, LARGEST_TABLE
from rentier.records.ids import SINGLE
from rentier.v1.tournament_pb2 import Terms


def stages_in(terms: Terms) -> tuple[Stage, ...]:
    regulations = terms.regulations
    if terms.format == SINGLE:
        return (Stage(SINGLE, 1, len(terms.points[0].by_place)),)
    most = min(terms.edition.max_players or LARGEST_TABLE, LARGEST_TABLE)
    usual = min(FULL_TABLE, most)
    if regulations.stages:
        return tuple(
            Stage(
                each.format, each.rounds, each.table_size or usual, each.cut, each.advance, each.carry, most_seats=most
            )
            for each in regulations.stages
        )
    return stages_of(terms.format, terms.rounds, regulations.table_size or usual, most)


def plan_of(terms: Terms, version: int = PAIRING_VERSION) -> Plan:
    """Raises `PlanError`."""
    return Plan(
        stages_in(terms),
        {len(table.by_place): tuple(table.by_place) for table in terms.points},
        tuple(terms.tie_breaks),
        missed_round_points=terms.regulations.missed_round_points,
        by_rating=terms.regulations.seeding == "rating",
        version=version,
    )
