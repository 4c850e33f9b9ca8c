"""Pairing, standings and ratings. It is pure: the same results always give the same answer. Private."""

from rentier.domain.pairing.competition import Competition, Round
from rentier.domain.pairing.formats import FORMATS, STAGE_FORMATS, stages_of
from rentier.domain.pairing.formats.swiss import default_rounds
from rentier.domain.pairing.plan import PAIRING_VERSION, POINTS, Plan
from rentier.domain.pairing.ranking import RankedEntrant
from rentier.domain.pairing.ratings import DEFAULT_RATING, win_interval
from rentier.domain.pairing.stages import MOST_ROUNDS, PlanError, Stage
from rentier.domain.pairing.tie_breaks import DEFAULT_TIE_BREAKS, TIE_BREAKS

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
    "default_rounds",
    "stages_of",
    "win_interval",
]
