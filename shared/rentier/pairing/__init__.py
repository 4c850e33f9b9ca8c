"""Who sits with whom, and who leads. Pure: the same results always give the same answer. Private."""

from rentier.pairing.competition import Competition, Round
from rentier.pairing.facts import Status
from rentier.pairing.plan import DEFAULT_TIE_BREAKS, PAIRING_VERSION, POINTS, TIE_BREAKS, Plan
from rentier.pairing.ranking import Standing
from rentier.pairing.ratings import DEFAULT_RATING, win_interval
from rentier.pairing.stages import FORMATS, PlanError, Stage, default_rounds, stages_of
from rentier.pairing.swiss import swiss_round
from rentier.pairing.tables import table_sizes

__all__ = [
    "DEFAULT_RATING",
    "DEFAULT_TIE_BREAKS",
    "FORMATS",
    "PAIRING_VERSION",
    "POINTS",
    "TIE_BREAKS",
    "Competition",
    "Plan",
    "PlanError",
    "Round",
    "Stage",
    "Standing",
    "Status",
    "default_rounds",
    "stages_of",
    "swiss_round",
    "table_sizes",
    "win_interval",
]
