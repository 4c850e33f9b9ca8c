"""What a player may do, with what each choice would cost or bring."""

from typing import Any

from rentier.records.codec import command_message
from rentier.records.json_lines import plain
from rentier.rules import commands as c
from rentier.rules import engine
from rentier.rules.chance import RandomChance
from rentier.rules.events import Paid
from rentier.rules.legal import legal_actions
from rentier.rules.refusals import Code
from rentier.rules.state import State
from rentier.rules.wealth import group_is_built, means

# These move the player's money at once, by an amount that no luck decides.
_PRICED = (c.Build, c.Sell, c.SellGroup, c.Mortgage, c.Redeem, c.Buy, c.Bail, c.Upgrade)
_LIMITS_ON_BUILDING = (Code.NOT_BUILDING_TIME, Code.TOO_MANY_BUILDS)


def choices_of(state: State, seat: int) -> dict[str, Any]:
    """A bid's limits come with its prompt, since the log has no bid until the auction closes."""
    actions = legal_actions(state, seat)
    commands = [each for each in actions.commands if not isinstance(each, c.Resign | c.Bid | c.Pass)]
    return {
        "commands": [plain(command_message(each)) | {"cash": _gain(state, seat, each)} for each in commands],
        "partners": actions.partners,
        "tradable": [deed for deed in state.board.deeds if actions.partners and not group_is_built(state, deed)],
        "means": means(state, seat),
        "may_resign": c.Resign() in actions.commands,
        "no_building": _why_no_building(state, seat),
        "unplayable": _unplayable(state, seat),
    }


def _why_no_building(state: State, seat: int) -> str:
    """R41's objection, for a player who has a whole group to build on."""
    groups = state.players[seat].groups
    refusal = engine.check(state, seat, c.Build(groups[0][0])) if groups else None
    return str(refusal) if refusal and refusal.code in _LIMITS_ON_BUILDING else ""


def _unplayable(state: State, seat: int) -> list[tuple[str, str]]:
    """At a moment for playing kept cards: each that has no use, and why."""
    refusals = ((card, engine.check(state, seat, c.Play(card))) for card in state.players[seat].kept)
    return [(card, str(refusal)) for card, refusal in refusals if refusal and refusal.code == Code.CARD_HAS_NO_USE]


def _gain(state: State, seat: int, command: c.Command) -> int:
    """The command's own payment. Any after it, such as of a debt that it makes good, is left out."""
    if not isinstance(command, _PRICED):
        return 0
    gain, reason = 0, None
    for event in engine.decide(state.copy(), seat, command, RandomChance(0)):
        if isinstance(event, Paid) and event.reason == (reason := reason or event.reason):
            gain += event.amount * ((event.payee == seat) - (event.payer == seat))
    return gain
