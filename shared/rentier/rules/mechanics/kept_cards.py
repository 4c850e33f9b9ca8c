"""Cards that are kept, and played in a later turn: a free house and a forced swap (R58)."""

from rentier.rules import buildings
from rentier.rules.cards import hold
from rentier.rules.chance import Chance
from rentier.rules.commands import Choose, Play
from rentier.rules.engine import kinds_open_to
from rentier.rules.events import BANK, CardMoved, DeedMoved, Event
from rentier.rules.evolve import emit
from rentier.rules.mechanics.choosing import add_topic
from rentier.rules.refusals import Code, Refusal
from rentier.rules.rulebook import Rulebook
from rentier.rules.state import State
from rentier.rules.steps import Choice
from rentier.rules.wording import Menu, MenuItem, Why

_WANTING = {
    "free_house": "You have no street that may take a house now (R58).",
    "forced_swap": "A swap needs a deed of yours and one of a rival's, unmortgaged and not in a whole group (R58).",
}


def install(book: Rulebook) -> None:
    book.allow_at_ease(Play, _refusal, _play, lambda state, seat: map(Play, state.players[seat].kept))
    book.effects |= {"free_house": hold, "forced_swap": hold}
    add_topic(book, "free_house", _build, _menu_of_sites)
    add_topic(book, "swap_take", _ask_what_to_give, _menu_of_a_swap)
    add_topic(book, "swap_give", _swap, _menu_of_a_swap)

    wording = book.wording
    wording.rules.append("Some cards are kept, and played in a later turn.")
    wording.usage.append("play CARD, for one that you have kept, such as: play swap")
    wording.cards |= {"free_house": "free {} card", "forced_swap": "forced swap card"}
    wording.menus.append(_offer_cards)
    wording.explanations.append(_explain)


def _refusal(state: State, seat: int, command: Play) -> Refusal | None:
    if command.card not in state.players[seat].kept:
        return Refusal(Code.NO_SUCH_CARD, f"You have not kept a card {command.card[:40]!r} (R58).")
    if _first_choice(state, seat, command.card) is None:
        effect = state.board.cards[command.card].effect
        return Refusal(Code.CARD_HAS_NO_USE, _WANTING.get(effect, "That card plays itself, at your next turn (R55)."))
    return None


def _play(state: State, seat: int, command: Play, chance: Chance) -> None:
    if choice := _first_choice(state, seat, command.card):
        emit(state, CardMoved(command.card, seat, BANK))
        state.pending.append(choice)


def _first_choice(state: State, seat: int, card: str) -> Choice | None:
    effect = state.board.cards[card].effect
    if effect == "free_house":
        sites = tuple(site for site in buildings.sites_now(state, seat) if buildings.next_piece(state, site) == "house")
        return Choice(seat, "free_house", sites, sites[0]) if sites else None
    if effect == "forced_swap" and _loose_deeds(state, seat):
        theirs = sorted(deed for rival in state.seats_from(seat)[1:] for deed in _loose_deeds(state, rival))
        return Choice(seat, "swap_take", tuple(theirs), theirs[-1]) if theirs else None
    return None


def _loose_deeds(state: State, seat: int) -> tuple[int, ...]:
    player = state.players[seat]
    return tuple(d for d in player.deeds if not state.mortgaged[d] and state.board.group[d] not in player.groups)


def _build(state: State, choice: Choice, square: int | None, chance: Chance) -> None:
    if square is not None:
        buildings.erect(state, choice.seat, square)


def _ask_what_to_give(state: State, choice: Choice, square: int | None, chance: Chance) -> None:
    mine = _loose_deeds(state, choice.seat)
    state.pending.append(Choice(choice.seat, "swap_give", mine, mine[0], taken=square))


def _swap(state: State, choice: Choice, square: int | None, chance: Chance) -> None:
    if square is not None and choice.taken is not None:
        rival = state.owner[choice.taken]
        emit(state, DeedMoved(choice.taken, rival, choice.seat))
        emit(state, DeedMoved(square, choice.seat, rival))


def _offer_cards(state: State, seat: int, menu: Menu) -> Menu:
    """Two cards of a kind are one item."""
    items = {}
    for card in map(state.board.cards.__getitem__, state.players[seat].kept):
        label = f"Play your {state.rules.wording.cards[card.effect].format(state.edition.piece_name('house'))}"
        items[label] = MenuItem(Play(card.id), label, "Play this card", detail=card.text, section="extra")
    return menu._replace(items=[*menu.items, *items.values()]) if Play in kinds_open_to(state, seat) else menu


def _menu_of_sites(state: State, choice: Choice) -> Menu:
    name, items = state.edition.piece_name, []
    for site in choice.squares:
        built = f"{count} {name('house', count)}" if (count := state.level[site]) else "bare"
        label = f"Build it on {state.board.squares[site].name}"
        items.append(MenuItem(Choose(site), label, "build here", square=site, notes=[built]))
    return Menu(f"Where does the free {name('house')} go?", "It costs nothing.", items)


def _menu_of_a_swap(state: State, choice: Choice) -> Menu:
    squares, verb, items = state.board.squares, "take" if choice.taken is None else "give", []
    for deed in choice.squares:
        notes = [squares[deed].group.replace("_", " "), f"price {state.edition.amount(squares[deed].price)}"]
        notes += [f"{state.players[state.owner[deed]].name}'s"] * (choice.taken is None)
        items.append(MenuItem(Choose(deed), f"{verb.title()} {squares[deed].name}", verb, square=deed, notes=notes))
    text = "You then pick one of yours to give for it."
    if choice.taken is not None:
        text = f"{state.players[state.owner[choice.taken]].name} gets it for {squares[choice.taken].name}."
    return Menu(f"Which deed do you {verb}?", text, items)


def _explain(state: State, event: Event, usual: Why) -> Why:
    is_ours = isinstance(event, CardMoved) and state.board.cards[event.card].effect in _WANTING
    return (usual[0], 58) if is_ours else usual
