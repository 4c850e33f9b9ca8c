"""Why something is not allowed."""

from collections.abc import Sequence
from enum import StrEnum

_MISTAKES_TOLD = 5


class Code(StrEnum):
    """The reason for a refusal. The values never change, so programs may rely on them."""

    GAME_OVER = "game_over"
    NO_SUCH_PLAYER = "no_such_player"
    PLAYER_OUT = "player_out"
    UNKNOWN_COMMAND = "unknown_command"
    NOT_YOUR_DECISION = "not_your_decision"
    NOT_NOW = "not_now"
    NOT_ENOUGH_CASH = "not_enough_cash"
    NOT_IN_JAIL = "not_in_jail"
    NO_JAIL_CARD = "no_jail_card"
    NOT_A_DEED = "not_a_deed"
    NOT_OWNER = "not_owner"
    NOT_A_STREET = "not_a_street"
    GROUP_INCOMPLETE = "group_incomplete"
    MORTGAGED = "mortgaged"
    NOT_MORTGAGED = "not_mortgaged"
    NOT_JUST_RECEIVED = "not_just_received"
    HAS_BUILDINGS = "has_buildings"
    NO_BUILDINGS = "no_buildings"
    UNEVEN = "uneven"
    FULLY_BUILT = "fully_built"
    BANK_SHORT = "bank_short"
    WRONG_SITE = "wrong_site"
    NOT_A_BIDDER = "not_a_bidder"
    ALREADY_ANSWERED = "already_answered"
    ALREADY_LEADING = "already_leading"
    CANNOT_BID = "cannot_bid"
    BID_TOO_LOW = "bid_too_low"
    BID_TOO_HIGH = "bid_too_high"
    BID_OFF_STEP = "bid_off_step"
    AUCTION_CLOSED = "auction_closed"
    WRONG_PARTNER = "wrong_partner"
    NOTHING_TRADED = "nothing_traded"
    CASH_BOTH_WAYS = "cash_both_ways"
    TOO_MANY_OFFERS = "too_many_offers"
    STALE_OFFER = "stale_offer"
    DEBT_NOT_COVERED = "debt_not_covered"
    CAN_PAY = "can_pay"
    RESIGNING = "resigning"
    NOTHING_TO_CLAIM = "nothing_to_claim"
    NOT_BUILDING_TIME = "not_building_time"
    TOO_MANY_BUILDS = "too_many_builds"
    TIME_IS_UP = "time_is_up"
    NOT_A_CHOICE = "not_a_choice"
    NO_SUCH_CARD = "no_such_card"
    CARD_HAS_NO_USE = "card_has_no_use"


class Refusal(Exception):
    """A command that the rules do not allow. It has changed nothing."""

    def __init__(self, code: Code, sentence: str) -> None:
        self.code = code
        self.sentence = sentence

    def __str__(self) -> str:
        return self.sentence


class SetupError(ValueError):
    """An edition, options, players or a position that cannot be played."""


class EditionError(SetupError):
    """`mistakes` has every one that was found, each a clause that starts with its key."""

    def __init__(self, name: object, mistakes: Sequence[str]) -> None:
        super().__init__(name, mistakes)
        self.name, self.mistakes = name, tuple(mistakes)

    def __str__(self) -> str:
        untold = len(self.mistakes) - _MISTAKES_TOLD
        told = "; ".join(self.mistakes[:_MISTAKES_TOLD]) + (f"; and {untold} more" if untold > 0 else "")
        return f"The edition {f'{self.name[:80]!r} ' if isinstance(self.name, str) else ''}cannot be played: {told}."
