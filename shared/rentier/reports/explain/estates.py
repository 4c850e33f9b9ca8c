"""The reasons for what becomes of a player who goes out, and for the final ranking."""

from rentier.rules import events as ev
from rentier.rules.state import State
from rentier.rules.wording import Why

_WORTH = "worth is cash, deeds at their price or half if mortgaged, and buildings at cost"


def ruling_on_going_out(state: State, heir: int, *, in_debt: bool) -> int:
    if in_debt and "first_broke" in state.edition.mechanics:
        return 53
    if len(state.gone) + 1 == state.options.bankruptcies_to_end:
        return 37
    return 31 if heir == ev.BANK else 30


def why_inherited(state: State, seat: int, heir: int, *, in_debt: bool) -> Why:
    """Of a deed."""
    ruling = ruling_on_going_out(state, heir, in_debt=in_debt)
    if heir != ev.BANK:
        return "the creditor takes the estate" + " with its buildings, free of interest" * (ruling == 37), ruling
    if ruling != 31:
        return "the game ends here, so it stays with the bank", ruling
    return why_not_auctioned(state, seat) or ("it is auctioned, free of any mortgage", 31)


def why_not_auctioned(state: State, leaving: int = ev.BANK) -> Why | None:
    if state.options.no_auctions or "no_deals" in state.edition.mechanics:
        return "nothing is auctioned, so it stays with the bank", 49 if state.options.no_auctions else 51
    bidders = (state.players[seat] for seat in state.seats_from(0) if seat != leaving)
    if state.options.lap_before_buying and not any(player.lapped for player in bidders):
        return "nobody may bid yet, so it stays with the bank", 47
    return None


def why_ranked(state: State, ending: ev.Ending) -> Why:
    by_cash = "first_broke" in state.edition.mechanics
    measure = "players rank by cash, and then by the price of their deeds" if by_cash else _WORTH
    if ending == "goal":
        return f"the first to hold that sum wins, and for the others {measure}", 59
    return measure, 53 if by_cash else 37 if ending == "bankruptcies" else 38 if ending == "time_up" else 34
