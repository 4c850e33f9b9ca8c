"""How the house bots that try to win play a tower game: Empire, and Here & Now."""

from rentier.bots.tactics import leave_jail
from rentier.bots.view import View
from rentier.rules.commands import Buy, BuyOffice, Command, Play, Swap, Target
from rentier.rules.edition import Card
from rentier.rules.position import Player

# A tower within this many slots of full can be filled by one tile.
_NEARLY_FULL = 4
_HARMFUL = ("take_top", "swap_top", "crash", "levy", "outbuy", "reverse_rent")


def own_move(view: View, spare: int) -> Command | None:
    """At a roll or an end. A race is not won from jail."""
    for card in _kept(view):
        if view.allows(Play(card.id)) and _is_its_moment(view, card):
            return Play(card.id)
    for office in view.edition.pieces if view.allows(BuyOffice()) else ():
        if office.id == view.edition.office:
            affordable = min(view.me.cash // office.price, view.stock(office.id))
            if affordable * office.size >= _missing(view, view.me) or spare >= 2 * office.price:
                return BuyOffice()
    return leave_jail(view) if view.waiting == "roll" and view.me.jailed and spare >= view.options.jail_fine else None


def bargain(view: View) -> Command | None:
    """At a purchase. The card is saved for a street that costs at least twice as much."""
    for card in _kept(view):
        if (
            card.effect == "bargain"
            and view.squares[view.me.at].price >= 2 * card.amount
            and view.allows(Play(card.id))
        ):
            return Play(card.id)
    return None


def buy_supply(view: View, spare: int) -> Command | None:
    printed = view.squares[view.me.at]
    return Buy() if printed.price <= spare or view.slots(printed.pieces[0]) >= _missing(view, view.me) else None


def swap(view: View) -> Command | None:
    """A move is worth about one slot, so a swap has to gain more."""
    swaps = [command for command in view.legal.commands if isinstance(command, Swap)]
    best = max(swaps, key=lambda each: _lead_after(view, each.first, each.second))
    return best if _lead_after(view, best.first, best.second) > _lead_after(view, view.turn, view.turn) + 1 else None


def target(view: View) -> Command | None:
    if (asked := view.targeting) is None or asked.aim not in ("take_top", "swap_top", "rival_tower_tax"):
        return None
    if asked.aim == "swap_top":
        return Target(max(asked.rivals, key=lambda rival: _lead_after(view, view.me.seat, rival)))
    rivals = [view.players[rival] for rival in asked.rivals]
    return Target(max(rivals, key=lambda rival: _top(view, rival) + rival.slots / _NEARLY_FULL).seat)


def reply(view: View, spare: int) -> Command | None:
    if (asked := view.reply) is None:
        return None
    if asked.occasion == "cancel":
        effect = next(card.effect for card in view.edition.cards if card.id == asked.card)
        is_worth_it = view.turn == view.me.seat if effect == "cancel" else effect in _HARMFUL
    elif asked.occasion == "outbuy":
        slots = view.slots(asked.square or 0)
        decides = any(slots >= _missing(view, player) for player in (view.me, view.players[asked.seat]))
        is_worth_it = decides or (slots > 1 and asked.amount <= spare)
    else:
        is_worth_it = asked.amount >= min(view.me.cash, view.options.start_cash // 10)
    return next(command for command in view.legal.commands if isinstance(command, Play)) if is_worth_it else None


def _kept(view: View) -> list[Card]:
    return [card for card in view.edition.cards if card.id in view.me.kept]


def _missing(view: View, player: Player) -> int:
    return view.edition.tower_slots - player.slots


def _top(view: View, player: Player) -> int:
    return view.slots(player.tower[-1]) if player.tower else 0


def _lead_after(view: View, first: int, second: int) -> float:
    """The bot's slots against its best rival's, were these two to swap. A full tower outweighs all else."""
    slots = {player.seat: player.slots for player in (view.me, *view.rivals)}
    moved = _top(view, view.players[second]) - _top(view, view.players[first])
    slots[first] += moved
    slots[second] -= moved
    mine, best, full = slots.pop(view.me.seat), max(slots.values()), view.edition.tower_slots
    return mine - best / 2 + full * ((mine >= full) - (best >= full))


def _is_its_moment(view: View, card: Card) -> bool:
    me = view.me
    is_urgent = any(_missing(view, rival) <= _NEARLY_FULL for rival in view.rivals)
    enough = min(_NEARLY_FULL - 1, _missing(view, me))
    for_sale = [n for n, x in enumerate(view.squares) if x.slots and view.owner(n) is None and x.price <= me.cash]
    match card.effect:
        case "take_top":
            return is_urgent or any(_top(view, rival) >= enough for rival in view.rivals)
        case "swap_top":
            leads = (_lead_after(view, me.seat, rival.seat) for rival in view.rivals if rival.tower)
            return max(leads) >= _lead_after(view, me.seat, me.seat) + 2
        case "crash" | "tallest":
            return is_urgent
        case "anywhere":
            return any(view.slots(square) >= enough for square in for_sale if square != me.at)
        case "forward":
            return (me.at + card.amount) % len(view.squares) in for_sale
    return card.effect not in ("give_top", "pay", "pay_each", "go_to_jail")
