"""Setting a game up: its rule book, put together from the classic rulings and the mechanics in play, and its state."""

from collections.abc import Sequence
from functools import lru_cache

from rentier.rules import (
    auction,
    bankruptcy,
    buildings,
    cards,
    debt,
    defaults,
    engine,
    evolve,
    flow,
    invariants,
    jail,
    mortgage,
    movement,
    purchase,
    rent,
    shortage,
    trade,
    turn,
    wealth,
)
from rentier.rules import commands as c
from rentier.rules.conflicts import conflicts
from rentier.rules.edition import Edition
from rentier.rules.kinds import Waiting
from rentier.rules.mechanics import MECHANICS, SINCE_VERSION_3, in_play
from rentier.rules.options import Options
from rentier.rules.refusals import SetupError
from rentier.rules.rulebook import CommandRuling, Kinds, Rulebook
from rentier.rules.state import State

# Goes up when a released ruling changes, or when a game can need rulings that an older release lacks. The old rulings
# must stay playable, or old games would fail their audit.
RULES_VERSION = 3
# Goes up instead for a correction that few games ever meet, so that older programs can still follow all the others.
RULES_REVISION = 1
_REVISED = {"bankruptcies_to_end", "first_broke", "first_to"}

_RAISE = (c.Mortgage, c.Sell, c.SellGroup)
_BETWEEN_TURNS = (*_RAISE, c.Build, c.Redeem, c.Offer)

# Anyone may also resign.
_ALLOWED: dict[Waiting, Kinds] = {
    "roll": (c.Roll, c.Bail, c.UseCard, *_BETWEEN_TURNS),
    "buy": (c.Buy, c.Decline, *_RAISE, c.Offer),
    "auction": (c.Bid, c.Pass),
    "place": (c.Build,),
    "debt": (c.Bankrupt, *_RAISE, c.Offer),
    "offer": (c.Accept, c.Reject, c.Offer),
    "mortgages": (c.Redeem, c.Keep, *_RAISE),
    "end": (c.End, *_BETWEEN_TURNS),
    "over": (),
}

_RULINGS: dict[type[c.Command], CommandRuling] = {
    c.Roll: CommandRuling(None, turn.roll),
    c.End: CommandRuling(None, turn.end),
    c.Bail: CommandRuling(jail.bail_refusal, jail.bail),
    c.UseCard: CommandRuling(jail.card_refusal, jail.use_card),
    c.Buy: CommandRuling(purchase.buy_refusal, purchase.buy),
    c.Decline: CommandRuling(None, purchase.decline),
    c.Bid: CommandRuling(auction.answer_refusal, auction.answer),
    c.Pass: CommandRuling(auction.answer_refusal, auction.answer),
    c.CloseAuction: CommandRuling(auction.close_refusal, auction.close),
    c.Build: CommandRuling(shortage.build_refusal, shortage.build),
    c.Sell: CommandRuling(buildings.sell_refusal, buildings.sell),
    c.SellGroup: CommandRuling(buildings.sell_group_refusal, buildings.sell_group),
    c.Mortgage: CommandRuling(mortgage.mortgage_refusal, mortgage.mortgage),
    c.Redeem: CommandRuling(mortgage.redeem_refusal, mortgage.redeem),
    c.Keep: CommandRuling(None, mortgage.keep),
    c.Offer: CommandRuling(trade.offer_refusal, trade.offer),
    c.Accept: CommandRuling(trade.accept_refusal, trade.accept),
    c.Reject: CommandRuling(None, trade.reject),
    c.Bankrupt: CommandRuling(bankruptcy.bankrupt_refusal, bankruptcy.bankrupt),
    c.Resign: CommandRuling(bankruptcy.resign_refusal, bankruptcy.resign),
    c.Fine: CommandRuling(debt.fine_refusal, debt.fine),
}


def new_state(names: Sequence[str], edition: Edition, options: Options, revision: int = RULES_REVISION) -> State:
    """A game that has not started. Raises `SetupError` if these players cannot play this edition by these options."""
    if not edition.min_players <= len(names) <= edition.max_players:
        raise SetupError(f"A game needs {edition.min_players} to {edition.max_players} players, not {len(names)}.")
    if len(set(names)) < len(names):
        raise SetupError("Each player needs a name of their own.")
    for key, reason in conflicts(edition, options, len(names)):
        raise SetupError(f"The option {key} does not suit this game of {edition.name}: {reason}.")
    superseded = ("revision_0",) if revision < rules_revision(edition, options) else ()
    return State(names, edition, options, assemble(in_play(edition, options) + superseded))


def rules_version(edition: Edition, options: Options) -> int:
    """The oldest version that can play the game, so that older programs go on following the games that they know."""
    mechanics = in_play(edition, options)
    if SINCE_VERSION_3.intersection(mechanics) or edition.auction_seconds:
        return 3
    return 2 if mechanics or edition.less_per_player else 1


def rules_revision(edition: Edition, options: Options) -> int:
    """The latest revision that has changed a ruling of this game."""
    return 1 if _REVISED.intersection(in_play(edition, options)) else 0


def all_mechanics() -> Rulebook:
    """Not for play, but for putting in words what any game may hold."""
    return assemble(tuple(MECHANICS))


def mechanics_in_words(edition: Edition, options: Options) -> list[str]:
    sentences = assemble(in_play(edition, options)).wording.rules
    return [each if isinstance(each, str) else each(edition, options) for each in sentences]


@lru_cache(maxsize=256)
def assemble(mechanics: tuple[str, ...]) -> Rulebook:
    book = Rulebook(
        mechanics=mechanics,
        assemble=assemble,
        allowed=dict(_ALLOWED),
        off_turn=_BETWEEN_TURNS,
        open_to=engine.usual_kinds,
        rulings=dict(_RULINGS),
        apply=dict(evolve.APPLY),
        steps=dict(flow.STEPS),
        effects=dict(cards.EFFECTS),
        advance=flow.advance,
        begin_turn=evolve.emit,
        follow_throw=turn.follow_throw,
        travel=movement.travel,
        throw_for_rent=rent.throw_for_rent,
        pass_go=movement.pass_go,
        salary=movement.salary,
        land=movement.land,
        land_on_unowned=purchase.offer_deed,
        card_amount=cards.printed_amount,
        rent_is_due=rent.is_due,
        rent=rent.rent,
        charge_rent=rent.charge,
        open_auction=auction.open_auction,
        sites=buildings.sites,
        credit=wealth.credit,
        mortgage_value=mortgage.mortgage_value,
        redemption_price=mortgage.redemption_price,
        interest_on=mortgage.interest_on,
        is_tradable=trade.is_tradable,
        raise_cash=defaults.raise_cash,
        go_out=bankruptcy.go_out,
        resigning=bankruptcy.resigning,
        forfeit=bankruptcy.forfeit,
        limit_reached=turn.last_round_is_over,
        standing=wealth.standing,
        deed_violations=invariants.deed_violations,
    )
    for name in mechanics:
        if name == "revision_0":  # in logs with no `rules_revision`, R37, R53 and R59 ignore a noted resignation
            book.resigning = lambda state: []
        else:
            MECHANICS[name](book)
    return book
