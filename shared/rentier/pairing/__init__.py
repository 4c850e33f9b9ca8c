"""Who sits with whom, and who leads. Pure: the same results always give the same answer. Private."""

from rentier.pairing.scoring import POINTS, Result, Standing, standings
from rentier.pairing.swiss import default_rounds, swiss_round
from rentier.pairing.tables import table_sizes

__all__ = ["POINTS", "Result", "Standing", "default_rounds", "standings", "swiss_round", "table_sizes"]
