"""Rent that is owed only when its owner asks for it (R39)."""

from rentier.rules.chance import Chance
from rentier.rules.commands import HOST, Claim, Roll
from rentier.rules.events import ClaimArose, ClaimLapsed, ClaimMade, Event, WentBankrupt
from rentier.rules.evolve import emit
from rentier.rules.refusals import Code, Refusal
from rentier.rules.rulebook import CommandRuling, Kinds, Rulebook
from rentier.rules.state import State
from rentier.rules.steps import Charge, Debt
from rentier.rules.wording import Menu, MenuItem, Names
from rentier.text.words import listed

_WHY: dict[type[Event], str] = {
    ClaimArose: "is owed only once it is claimed",  # this follows the reason for the rent
    ClaimMade: "",
    ClaimLapsed: "a claim ends with the first throw of a later turn",
}


def install(book: Rulebook) -> None:
    usual_kinds, usual_roll = book.open_to, book.rulings[Roll]

    def open_to(state: State, seat: int) -> Kinds:
        return (Claim, *usual_kinds(state, seat)) if seat != HOST and state.is_at_ease else usual_kinds(state, seat)

    def roll(state: State, seat: int, command: Roll, chance: Chance) -> None:
        if not state.throw:
            for claim in state.claims:
                emit(state, ClaimLapsed(claim.owner, claim.debtor, claim.amount, claim.square))
        usual_roll.act(state, seat, command, chance)

    book.open_to, book.charge_rent = open_to, _note
    book.rulings |= {Roll: CommandRuling(usual_roll.check, roll), Claim: CommandRuling(_refusal, _claim)}
    book.apply |= {ClaimArose: _arose, ClaimMade: _made, ClaimLapsed: _lapsed}
    book.after(WentBankrupt, _went_out)

    wording = book.wording
    wording.rules.append("Rent is owed only if its owner claims it. They get a few seconds, until the next throw.")
    wording.usage.append("claim, or Enter alone, when you have a rent to claim")
    wording.events[ClaimArose] = (
        "claim",
        lambda names, event: f"{names.who(event.owner)} could claim {_rent(names, event)}",
    )
    wording.events[ClaimMade] = "claim", lambda names, event: f"{names.who(event.seat)} claimed their rent"
    wording.events[ClaimLapsed] = "claim", _tell_lapse
    wording.menus.append(_offer_claim)
    wording.explanations.append(lambda state, event, usual: (_WHY[type(event)], 39) if type(event) in _WHY else usual)


def _note(state: State, seat: int, square: int, amount: int) -> None:
    if amount:
        emit(state, ClaimArose(state.owner[square], seat, amount, square))


def _refusal(state: State, seat: int, command: Claim) -> Refusal | None:
    if any(claim.owner == seat for claim in state.claims):
        return None
    return Refusal(Code.NOTHING_TO_CLAIM, "You have no rent to claim (R39).")


def _claim(state: State, seat: int, command: Claim, chance: Chance) -> None:
    for claim in reversed(state.claims):
        if claim.owner == seat:
            state.pending.append(Charge(Debt(claim.debtor, seat, claim.amount, "rent", claim.square)))
    emit(state, ClaimMade(seat))


def _arose(state: State, event: ClaimArose) -> None:
    state.claims += (event,)


def _made(state: State, event: ClaimMade) -> None:
    state.claims = tuple(claim for claim in state.claims if claim.owner != event.seat)


def _lapsed(state: State, event: ClaimLapsed) -> None:
    state.claims = state.claims[1:]


def _went_out(state: State, event: WentBankrupt) -> None:
    state.claims = tuple(claim for claim in state.claims if event.seat not in (claim.owner, claim.debtor))


def _rent(names: Names, claim: ClaimArose) -> str:
    return f"{names.amount(claim.amount)} in rent for {names.place(claim.square)} from {names.who(claim.debtor)}"


def _tell_lapse(names: Names, event: ClaimLapsed) -> str:
    rent = f"{names.amount(event.amount)} in rent for {names.place(event.square)}"
    return f"{names.who(event.debtor)} was let off {rent}, which {names.who(event.owner)} had not claimed"


def _offer_claim(state: State, seat: int, menu: Menu) -> Menu:
    if not (state.is_at_ease and (claims := [claim for claim in state.claims if claim.owner == seat])):
        return menu
    names = Names([player.name for player in state.players], state.edition)
    rents, total = listed([_rent(names, claim) for claim in claims]), names.amount(sum(x.amount for x in claims))
    warning = "The rent is lost when the next player throws."
    item = MenuItem(Claim(), f"Claim {rents}", f"Claim {total}", detail=warning, section="urgent")
    return menu._replace(items=[item, *menu.items])
