"""Why a sum is what it is. Each reason is given with the number of its ruling."""

from rentier.reports.explain.moves import MoveExplainer
from rentier.rules import events as ev
from rentier.rules.edition import one
from rentier.rules.rent import rent
from rentier.rules.state import State
from rentier.rules.wealth import pieces
from rentier.rules.wording import UNEXPLAINED, Why
from rentier.text.words import spelled


def why_owed(paid: ev.Paid, moves: MoveExplainer, previous: ev.Event | None) -> Why:
    """Ask before the payment is applied to `moves.state`."""
    state, payer, payee, amount = moves.state, paid.payer, paid.payee, paid.amount
    printed = state.board.squares[paid.square or 0]
    name, percent, sum_ = printed.name, state.edition.interest_percent, state.edition.amount
    match paid.reason:
        case "rent" if state.rules.rent is rent:
            return _why_rent(paid.square or 0, payee, moves)
        case "salary" if paid.square is None:
            return _why_salary(state, payee, amount)
        case "purchase":
            return f"the printed price of {name}", 6
        case "auction":
            return f"the price of {name} at auction", 10
        case "tax":
            return f"the sum shown on {name}", 5
        case "card":
            return _why_card(payer, moves)
        case "jail_fine" if state.players[payer].jail_throws >= state.edition.jail_throws:
            return f"the fine that falls due after {spelled(state.edition.jail_throws, 'miss', 'misses')} in jail", 19
        case "jail_fine":
            return "the fine for leaving jail", 18
        case "building" if isinstance(previous, ev.AuctionClosed):
            return "the price at auction of a building that the bank is short of", 24
        case "building" if amount < printed.house_price and state.edition.has_houses:
            cost = sum_(printed.house_price)
            return f"what the auction's price lacked of the {cost} that a building on {name} costs", 24
        case "building":
            return f"the price of a building on {name}", 20
        case "building_sale":
            sold = amount // max(1, printed.house_price // 2)
            return f"half the price of {spelled(sold, 'piece')} from {name}", 21
        case "mortgage":
            return f"the mortgage value of {name}", 22
        case "redemption" if amount == printed.mortgage:
            return f"the mortgage of {name}, whose interest was paid on receiving it", 27
        case "redemption":
            return f"the mortgage of {name}, {sum_(printed.mortgage)}, and {percent}% interest rounded up", 22
        case "interest":
            return f"{percent}% interest on each mortgaged deed just received", 27
        case "trade":
            return "the cash in the accepted offer", 25
        case "bankruptcy":
            return "all the cash of a player who goes out", 31 if payee == ev.BANK else 30
        case "fine":
            return "a fine from the host", 40
    return UNEXPLAINED


def _why_salary(state: State, seat: int, amount: int) -> Why:
    player, go, salary = state.players[seat], state.board.squares[0].name, state.rules.salary(state, seat)
    if amount == salary:
        return f"the salary for reaching or passing {go}", 4
    times = "twice" if amount == 2 * salary else spelled(amount // salary, "time")
    paid = f"{times} the salary of {state.edition.amount(salary)}"
    if state.options.double_go and player.at == 0:
        return f"{paid}, for landing on {go}", 45
    return f"{paid}, for passing {go} as often", 4


def _why_rent(square: int, owner: int, moves: MoveExplainer) -> Why:
    state = moves.state
    printed, group = state.board.squares[square], state.board.group[square]
    if printed.kind == "street":
        return f"{printed.name} {_condition(state, square, owner)}", 12
    held = sum(state.owner[deed] == owner for deed in group)
    rate, sum_ = printed.rents[held - 1], state.edition.amount
    holding = f"{printed.name}, with {spelled(held, printed.kind, 'utilities' * (printed.kind == 'utility'))} held"
    if moves.card is None or moves.card.effect != f"nearest_{printed.kind}":
        return holding + f", at {sum_(rate)} times the throw of {moves.throw}" * (printed.kind == "utility"), 13
    if printed.kind == "utility":
        throw = f"a fresh throw of {moves.fresh_throw}"
        return f"{printed.name}, reached by a card, at {sum_(moves.card.amount)} times {throw}", 15
    return f"{holding} and reached by a card, at {moves.card.amount} times its rent of {sum_(rate)}", 15


def _condition(state: State, square: int, owner: int) -> str:
    houses, hotels = pieces(state, square)
    group, name = state.board.group[square], state.edition.piece_name
    base = state.edition.amount(state.board.squares[square].rents[0])
    if houses or hotels:
        return f"with {one(name('hotel')) if hotels else spelled_pieces(state, houses, 'house')}"
    bare = "" if "no_deals" in state.edition.mechanics else "unbuilt, "
    if group not in state.players[owner].groups:
        return f"{bare}at its base rent"
    if any(state.mortgaged[deed] for deed in group) and not state.options.double_rent_with_mortgage:
        return "unbuilt, and not doubled, as its group has a mortgage"
    return f"{bare}at twice its base rent of {base}, as its owner has the whole group"


def _why_card(payer: int, moves: MoveExplainer) -> Why:
    card, state = moves.card, moves.state
    if card is None:
        return "a card", 14
    said = f'the card "{card.text or card.id}"'
    if card.per_level and card.effect != "repairs":
        return f"{said}, at level {state.players[state.turn].level}", 56
    if card.effect != "repairs":
        return said, 16 if card.effect.endswith("_each") else 14
    standing = [pieces(state, deed) for deed in state.players[payer].deeds]
    houses, hotels = sum(each[0] for each in standing), sum(each[1] for each in standing)
    return f"{said}, for {spelled_pieces(state, houses, 'house')} and {spelled_pieces(state, hotels, 'hotel')}", 16


def spelled_pieces(state: State, count: int, piece: str) -> str:
    return spelled(count, state.edition.piece_name(piece), state.edition.piece_name(piece, 2))
