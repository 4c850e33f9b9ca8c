"""Who sits with whom, and who leads. Pure: the same results always give the same answer. Private."""

from rentier.domain.pairing.competition import Competition, Round
from rentier.domain.pairing.facts import Status
from rentier.domain.pairing.plan import DEFAULT_TIE_BREAKS, PAIRING_VERSION, POINTS, TIE_BREAKS, Plan
from rentier.domain.pairing.ranking import RankedEntrant
from rentier.domain.pairing.ratings import DEFAULT_RATING, win_interval
from rentier.domain.pairing.stages import (
    FORMATS,
    MOST_ROUNDS,
    STAGE_FORMATS,
    PlanError,
    Stage,
    default_rounds,
    stages_of,
)
from rentier.domain.pairing.swiss import swiss_round
from rentier.domain.pairing.tables import table_sizes

__all__ = [
    "DEFAULT_RATING",
    "DEFAULT_TIE_BREAKS",
    "FORMATS",
    "MOST_ROUNDS",
    "PAIRING_VERSION",
    "POINTS",
    "STAGE_FORMATS",
    "TIE_BREAKS",
    "Competition",
    "Plan",
    "PlanError",
    "RankedEntrant",
    "Round",
    "Stage",
    "Status",
    "default_rounds",
    "stages_of",
    "swiss_round",
    "table_sizes",
    "win_interval",
]
