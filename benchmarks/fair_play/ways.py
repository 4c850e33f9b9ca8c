"""Ways of colluding. To add one, subclass `Accomplice` and name it in `WAYS`."""

from benchmarks.fair_play.accomplice import Accomplice
from benchmarks.fair_play.trading import Bailout, Drip, Gift, Keystone, Legacy, Pawn, Ransom, Swap
from benchmarks.fair_play.unseen import Leftovers, PassUp, RoundTrip
from benchmarks.fair_play.yielding import BowOut, FreePass, Kingmaker, ShutOut, SoftBid, StandAside

WAYS: dict[str, type[Accomplice]] = {
    "gift": Gift,
    "drip": Drip,
    "keystone": Keystone,
    "stand-aside": StandAside,
    "bow-out": BowOut,
    "ransom": Ransom,
    "swap": Swap,
    "legacy": Legacy,
    "shut-out": ShutOut,
    "free-pass": FreePass,
    "pawn": Pawn,
    "bailout": Bailout,
    "soft-bid": SoftBid,
    "kingmaker": Kingmaker,
    "round-trip": RoundTrip,
    "leftovers": Leftovers,
    "pass-up": PassUp,
}
