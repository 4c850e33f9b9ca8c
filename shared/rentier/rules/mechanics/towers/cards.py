"""Dealing, drawing, playing and cancelling the cards of a tower game (E1, E11, E12)."""

from rentier.rules.cards import hold
from rentier.rules.chance import Chance
from rentier.rules.commands import Buy, Decline, Play
from rentier.rules.debt import owe, pay
from rentier.rules.edition import Card
from rentier.rules.engine import kinds_open_to
from rentier.rules.events import BANK, CardMoved, CardPlayed, CardStopped, DeedMoved
from rentier.rules.evolve import changes_no_position, emit
from rentier.rules.mechanics.replying import add_occasion, owe_rent
from rentier.rules.mechanics.towers.effects import MOVING_EFFECTS, has_a_target
from rentier.rules.movement import CARDS_PER_TURN, turn_up
from rentier.rules.purchase import buy_refusal
from rentier.rules.refusals import Code, Refusal
from rentier.rules.rulebook import ReplyRuling, Rulebook
from rentier.rules.state import State
from rentier.rules.steps import Purchase, Reply
from rentier.rules.wealth import cash_refusal
from rentier.rules.wording import Menu, MenuItem, Names


def install(book: Rulebook) -> None:
    book.deal = _deal
    book.on_landing("card", _draw)
    book.allow_at_ease(Play, _turn_refusal, _play, _plays)
    book.answer("buy", Play, _bargain_refusal, _play)
    book.answer("buy", Buy, buy_refusal, _buy_unless_outbought)
    book.charge_rent = _charge_unless_reversed
    book.effects |= {"bargain": _bargain, "outbuy": _outbuy, "reverse_rent": _reverse_rent, "cancel": _cancel}
    add_occasion(book, "cancel", ReplyRuling(_replies, _announce, _act, _menu_of_a_reply))
    add_occasion(book, "outbuy", ReplyRuling(_replies, _announce, _sell_as_usual, _menu_of_a_reply))
    add_occasion(book, "reverse_rent", ReplyRuling(_replies, _announce, owe_rent, _menu_of_a_reply))
    book.apply |= {CardPlayed: changes_no_position, CardStopped: changes_no_position}

    wording = book.wording
    wording.rules.append("Action cards are kept, and played in a later turn or in reply to a rival.")
    wording.usage.append("play CARD, for one that you have kept, by any part of its text")
    wording.events[CardPlayed] = "card", lambda names, x: f"{names.who(x.seat)} played {names.card(x.card)}"
    wording.events[CardStopped] = "card", _tell_stop
    wording.menus.append(_offer_cards)


def _deal(state: State, starter: int, chance: Chance) -> None:
    for seat in state.seats_from(starter) * state.edition.dealt_cards:
        if _has_cards(state, state.edition.dealt_deck):
            hold(state, seat, turn_up(state, seat, state.edition.dealt_deck, chance), chance)


def _has_cards(state: State, deck: str) -> bool:
    return bool(state.unseen[deck] or state.bottom[deck])


def _draw(state: State, seat: int, square: int, chance: Chance) -> None:
    deck = state.board.squares[square].deck
    if state.draws < CARDS_PER_TURN and _has_cards(state, deck):
        card = turn_up(state, seat, deck, chance)
        (hold if card.is_kept else state.rules.effects[card.effect])(state, seat, card, chance)


def _plays(state: State, seat: int) -> list[Play]:
    return [Play(card) for card in state.players[seat].kept]


def _holding_refusal(state: State, seat: int, card: str) -> Refusal | None:
    if card in state.players[seat].kept:
        return None
    return Refusal(Code.NO_SUCH_CARD, f"You have not kept a card {card[:40]!r} (E11).")


def _turn_refusal(state: State, seat: int, command: Play) -> Refusal | None:
    if refusal := _holding_refusal(state, seat, command.card):
        return refusal
    card = state.board.cards[command.card]
    if card.when != "turn":
        return Refusal(Code.CARD_HAS_NO_USE, "That card is a reply, and is offered when its moment comes (E11).")
    if card.effect in MOVING_EFFECTS and state.players[seat].jailed:
        return Refusal(Code.CARD_HAS_NO_USE, "A prisoner cannot play a card that moves them (E11).")
    return None if has_a_target(state, seat, card) else Refusal(Code.CARD_HAS_NO_USE, "That card has no target (E11).")


def _bargain_refusal(state: State, seat: int, command: Play) -> Refusal | None:
    if refusal := _holding_refusal(state, seat, command.card):
        return refusal
    if (card := state.board.cards[command.card]).effect != "bargain":
        return Refusal(Code.CARD_HAS_NO_USE, "That card cannot be played in place of buying (E11).")
    return cash_refusal(state, seat, card.amount)


def _play(state: State, seat: int, command: Play, chance: Chance) -> None:
    _announce(state, seat, command.card, chance)


def _announce(state: State, seat: int, card: str, chance: Chance) -> None:
    """Whatever the card answers stays on the stack below, for its effect to take, or to go on if it is cancelled."""
    emit(state, CardPlayed(seat, card))
    emit(state, CardMoved(card, seat, BANK))
    state.pending.append(Reply("cancel", seat, tuple(state.seats_from(seat)[1:]), card))


def _replies(state: State, reply: Reply, seat: int) -> list[str]:
    player = state.players[seat]
    if reply.occasion == "outbuy" and player.cash < reply.amount:
        return []
    return [card for card in player.kept if state.board.cards[card].effect == reply.occasion]


def _act(state: State, reply: Reply, chance: Chance) -> None:
    card = state.board.cards[reply.card]
    state.rules.effects[card.effect](state, reply.seat, card, chance)


def _cancel(state: State, seat: int, card: Card, chance: Chance) -> None:
    stopped = state.take(Reply)
    emit(state, CardStopped(stopped.seat, stopped.card))


def _bargain(state: State, seat: int, card: Card, chance: Chance) -> None:
    _sell(state, seat, state.take(Purchase).square, card.amount)


def _buy_unless_outbought(state: State, seat: int, command: Buy, chance: Chance) -> None:
    square, rivals = state.take(Purchase).square, tuple(state.seats_from(seat)[1:])
    state.pending.append(Reply("outbuy", seat, rivals, square=square, amount=state.board.squares[square].price))


def _outbuy(state: State, seat: int, card: Card, chance: Chance) -> None:
    sale = state.take(Reply)
    _sell(state, seat, sale.square or 0, sale.amount)


def _sell_as_usual(state: State, sale: Reply, chance: Chance) -> None:
    _sell(state, sale.seat, sale.square or 0, sale.amount)


def _sell(state: State, seat: int, square: int, price: int) -> None:
    pay(state, seat, BANK, price, "purchase", square)
    emit(state, DeedMoved(square, BANK, seat))


def _charge_unless_reversed(state: State, seat: int, square: int, amount: int) -> None:
    if amount:
        state.pending.append(Reply("reverse_rent", seat, (seat,), square=square, amount=amount))


def _reverse_rent(state: State, seat: int, card: Card, chance: Chance) -> None:
    rent = state.take(Reply)
    owe(state, state.owner[rent.square or 0], seat, rent.amount, "rent", rent.square)


def _menu_of_a_reply(state: State, reply: Reply, card: str) -> Menu:
    names = Names([player.name for player in state.players], state.edition)
    who, place, amount = names.who(reply.seat), names.place(reply.square), names.amount(reply.amount)
    if reply.occasion == "cancel":
        question, answers = (
            ("Cancel that card?", f"{who} has played {names.card(reply.card)}"),
            ("Cancel it", "Let it be"),
        )
    elif reply.occasion == "outbuy":
        question = "Buy it instead?", f"{who} is buying {place} for {amount}."
        answers = f"Buy {place} yourself", f"Let {who} have it"
    else:
        owner = names.who(state.owner[reply.square or 0])
        question = "Turn the rent round?", f"You owe {owner} {amount} for {place}."
        answers = f"Make {owner} pay you instead", "Pay the rent"
    price, text = reply.amount * (reply.occasion == "outbuy"), state.board.cards[card].text
    return Menu(
        *question,
        [MenuItem(Play(card), answers[0], cash=-price, detail=text), MenuItem(Decline(), answers[1], usual=True)],
    )


def _offer_cards(state: State, seat: int, menu: Menu) -> Menu:
    """Two cards of a kind are one item."""
    if state.waiting == "reply" or Play not in kinds_open_to(state, seat):
        return menu
    items = {}
    for card in map(state.board.cards.__getitem__, state.players[seat].kept):
        if card.effect == "bargain" if state.waiting == "buy" else card.when == "turn":
            label, price = f'Play "{card.text or card.id}"', card.amount * (card.effect == "bargain")
            items[label] = MenuItem(Play(card.id), label, "Play this card", -price, detail=card.text, section="extra")
    return menu._replace(items=[*menu.items, *items.values()])


def _tell_stop(names: Names, event: CardStopped) -> str:
    return f"the card that {names.who(event.seat)} played, {names.card(event.card)}, was cancelled"
