"""Tokens that go up in level, and earn and spend more for it (R56)."""

from dataclasses import dataclass

from rentier.rules.chance import Chance
from rentier.rules.commands import Decline, Upgrade
from rentier.rules.debt import pay
from rentier.rules.edition import Card, Edition
from rentier.rules.events import BANK, Event, Paid, Upgraded
from rentier.rules.evolve import emit
from rentier.rules.options import Options
from rentier.rules.rulebook import Awaited, MechanicDecision, Rulebook
from rentier.rules.state import State
from rentier.rules.steps import Landing, Step
from rentier.rules.wording import Menu, MenuItem, Why


@dataclass(frozen=True, slots=True)
class _LevelOffer(Step):
    """A player who has passed Go may pay for the next level."""

    seat: int


def install(book: Rulebook) -> None:
    usual_go, usual_land = book.pass_go, book.land

    def pass_go(state: State, seat: int, laps: int) -> None:
        usual_go(state, seat, laps)
        state.pending.append(_LevelOffer(seat))

    def land(state: State, seat: int, square: int, chance: Chance) -> None:
        if state.top(_LevelOffer):
            state.pending.insert(-1, Landing(seat, square))
        else:
            usual_land(state, seat, square, chance)

    book.pass_go, book.land, book.salary, book.card_amount = pass_go, land, _salary, _card_amount
    book.steps[_LevelOffer] = _ask
    book.effects["upgrade"] = _free_upgrade
    book.apply[Upgraded] = _upgraded
    book.answer("upgrade", Upgrade, None, _upgrade)
    book.answer("upgrade", Decline, None, _stay)
    book.decisions["upgrade"] = MechanicDecision(
        "to go up a level or decline", _menu, lambda state: Decline(), lambda state: state.edition.level_price
    )

    wording = book.wording
    wording.rules.append(_rule)
    wording.usage.append("upgrade, when you are offered the next level")
    wording.tags.append(lambda state, seat: f"level {state.players[seat].level}")
    wording.events[Upgraded] = "upgrade", lambda names, event: f"{names.who(event.seat)} went up to level {event.level}"
    wording.reasons["upgrade"] = "to go up a level"
    wording.explanations.append(_explain)


def _salary(state: State, seat: int) -> int:
    return state.options.salary + state.edition.level_salary * (state.players[seat].level - 1)


def _card_amount(state: State, seat: int, card: Card) -> int:
    return card.amount + card.per_level * (state.players[seat].level - 1)


def _ask(state: State, step: _LevelOffer, chance: Chance) -> Awaited:
    player, edition = state.players[step.seat], state.edition
    if not player.out and player.level < edition.levels and player.cash >= edition.level_price:
        return "upgrade", step.seat
    state.pending.pop()
    return None


def _upgrade(state: State, seat: int, command: Upgrade, chance: Chance) -> None:
    state.take(_LevelOffer)
    pay(state, seat, BANK, state.edition.level_price, "upgrade")
    emit(state, Upgraded(seat, state.players[seat].level + 1))


def _stay(state: State, seat: int, command: Decline, chance: Chance) -> None:
    state.take(_LevelOffer)


def _free_upgrade(state: State, seat: int, card: Card, chance: Chance) -> None:
    if state.players[seat].level < state.edition.levels:
        emit(state, Upgraded(seat, state.players[seat].level + 1))


def _upgraded(state: State, event: Upgraded) -> None:
    state.players[event.seat].level = event.level


def _rule(edition: Edition, options: Options) -> str:
    offer = f"may pay {edition.amount(edition.level_price)} to go up a level, as far as level {edition.levels}"
    return f"On passing Go a player {offer}. Each adds {edition.amount(edition.level_salary)} to their salary."


def _menu(state: State, seat: int) -> Menu:
    edition, level, salary = state.edition, state.players[seat].level, _salary(state, seat)
    rise = f"from {edition.amount(salary)} to {edition.amount(salary + edition.level_salary)}"
    items = [
        MenuItem(Upgrade(), "Go up a level", cash=-edition.level_price, usual=True),
        MenuItem(Decline(), f"Stay at level {level}"),
    ]
    return Menu(f"Go up to level {level + 1}?", f"That raises your salary {rise}, and the sums on some cards.", items)


def _explain(state: State, event: Event, usual: Why) -> Why:
    match event:
        case Upgraded(seat):
            return f"its salary is {state.edition.amount(_salary(state, seat) + state.edition.level_salary)}", 56
        case Paid(payer=seat, reason="upgrade"):
            return f"the price of level {state.players[seat].level + 1}", 56
        case Paid(payee=seat, reason="salary"):
            return f"{usual[0]}, at level {state.players[seat].level}", 56 if usual[1] == 4 else usual[1]
    return usual
