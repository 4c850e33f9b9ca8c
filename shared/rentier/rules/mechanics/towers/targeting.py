"""The decision `target`: which rival a card or a square affects, and what then happens to them (E8, E11, P6)."""

from rentier.rules.chance import Chance
from rentier.rules.commands import Decline, Target
from rentier.rules.debt import owe, pay
from rentier.rules.events import BANK, Thrown
from rentier.rules.evolve import emit
from rentier.rules.mechanics.towers.tiles import lose_top, swap_tops, top_in_words
from rentier.rules.pieces import slots_filled
from rentier.rules.refusals import Code, Refusal
from rentier.rules.rulebook import Awaited, MechanicDecision, Rulebook
from rentier.rules.state import State
from rentier.rules.steps import Aim, Targeting
from rentier.rules.wording import Menu, MenuItem
from rentier.text.words import listed

# How many tiles the player needs, and how many a rival.
_TILES_NEEDED: dict[Aim, tuple[int, int]] = {
    "duel": (0, 0),
    "levy": (0, 4),
    "swap_top": (1, 1),
    "take_top": (0, 1),
    "give_top": (1, 0),
    "rival_tower_tax": (0, 1),
}
AIMS = tuple(_TILES_NEEDED)
# The question, and the start of each answer.
_WORDS: dict[Aim, tuple[str, str]] = {
    "duel": ("Whom do you challenge? The higher throw wins {amount}.", "Challenge"),
    "levy": ("Who pays you {amount}?", "Charge"),
    "swap_top": ("With whom do you swap your top {tile}?", "Swap with"),
    "take_top": ("Whose top {tile} do you take?", "Take from"),
    "give_top": ("Who gets your top {tile}?", "Give it to"),
    "rival_tower_tax": ("Whose top {tile} goes back to the bank?", "Tax"),
}


def install(book: Rulebook) -> None:
    book.on_landing(
        "rival_tower_tax", lambda state, seat, square, chance: aim_at_a_rival(state, seat, "rival_tower_tax")
    )
    book.steps[Targeting] = _ask
    book.answer("target", Target, _refusal, _answer, lambda state, seat: map(Target, state.peek(Targeting).rivals))
    book.answer("target", Decline, None, _answer)
    book.decisions["target"] = MechanicDecision("to pick a rival", _menu, lambda state: Decline())
    book.wording.usage.append("target NAME, when you are asked for a rival")
    book.wording.purposes["duel"] = " in a duel"


def rivals_for(state: State, seat: int, aim: Aim) -> list[int]:
    """Those who qualify, with the default first: the highest tower, or for a gift the lowest."""
    own, theirs = _TILES_NEEDED[aim]
    if len(state.players[seat].tower) < own:
        return []
    rivals = [rival for rival in state.seats_from(seat)[1:] if len(state.players[rival].tower) >= theirs]
    return sorted(rivals, key=lambda rival: slots_filled(state, rival) * (1 if aim == "give_top" else -1))


def aim_at_a_rival(state: State, seat: int, aim: Aim, amount: int = 0) -> None:
    if rivals := rivals_for(state, seat, aim):
        state.pending.append(Targeting(seat, aim, tuple(rivals), amount))


def _ask(state: State, step: Targeting, chance: Chance) -> Awaited:
    if len(step.rivals) > 1:
        return "target", step.seat
    _answer(state, step.seat, Decline(), chance)
    return None


def _refusal(state: State, seat: int, command: Target) -> Refusal | None:
    if command.seat in (rivals := state.peek(Targeting).rivals):
        return None
    return Refusal(Code.NOT_A_CHOICE, f"You must pick one of {listed([state.players[x].name for x in rivals])}.")


def _answer(state: State, seat: int, command: Target | Decline, chance: Chance) -> None:
    step = state.take(Targeting)
    rival = command.seat if isinstance(command, Target) else step.rivals[0]
    match step.aim:
        case "duel":
            pay(state, BANK, _duel(state, seat, rival, chance), step.amount, "card")
        case "levy":
            owe(state, rival, seat, step.amount, "card")
        case "swap_top":
            swap_tops(state, seat, seat, rival)
        case "take_top":
            lose_top(state, rival, seat, "card")
        case "give_top":
            lose_top(state, seat, rival, "card")
        case "rival_tower_tax":
            lose_top(state, rival, BANK, "tax")


def _duel(state: State, seat: int, rival: int, chance: Chance) -> int:
    """Returns the winner."""
    while True:
        totals = []
        for thrower in (seat, rival):
            dice = chance.throw(thrower, state.edition.dice)
            emit(state, Thrown(thrower, dice, "duel"))
            totals.append(sum(dice))
        if totals[0] != totals[1]:
            return seat if totals[0] > totals[1] else rival


def _menu(state: State, seat: int) -> Menu:
    step, edition, items = state.peek(Targeting), state.edition, []
    question, verb = _WORDS[step.aim]
    for rival in step.rivals:
        player = state.players[rival]
        notes = [*state.tags(rival), f"on top: {top_in_words(state, rival)}", f"{edition.amount(player.cash)} in cash"]
        items.append(MenuItem(Target(rival), f"{verb} {player.name}", notes=notes, usual=rival == step.rivals[0]))
    default = f"Leave it to the rules, which pick {state.players[step.rivals[0]].name}"
    text = question.format(amount=edition.amount(step.amount), tile=edition.tile_name)
    return Menu("Pick a rival", text, [*items, MenuItem(Decline(), default, more="the default")])
