"""What happens on a square that has no deed, for the terminal and the web app."""

from rentier.rules.edition import Edition, Square, one
from rentier.rules.options import Options
from rentier.text.words import counted, listed


def purpose_of(edition: Edition, options: Options, square: Square) -> str:
    """It is empty for a deed."""
    amount, tile = edition.amount, edition.tile_name
    pieces = [piece for piece in edition.pieces if piece.id in square.pieces]
    match square.kind:
        case "street" | "station" | "utility":
            return ""
        case "go":
            return (
                f"Reaching or passing it pays {_salary(edition, options)}."
                + " Landing on it pays twice." * options.double_go
            )
        case "jail":
            return f"Visitors come and go. {_stay_in_jail(edition, options)}"
        case "go_to_jail":
            return "Straight to jail, with no salary on the way."
        case "tax":
            return f"It costs {amount(square.tax)}."
        case "card" if all(card.is_kept for card in edition.cards if card.deck == square.deck):
            return "Draw a card, and keep it to play later."
        case "card":
            return "Draw a card, and do as it says."
        case "parking" if options.parking_pot:
            return "Landing here wins the pot."
        case "parking" if any(piece.kind == "waiver" for piece in edition.pieces):
            return "Take the rent waiver, even from a rival. It cancels one rent."
        case "parking":
            return "Nothing happens here."
        case "percent_tax":
            most = f", but no more than {amount(square.tax)}" * bool(square.tax)
            return f"It costs {square.percent}% of your {square.of or 'cash'}{most}."
        case "salary":
            return (
                f"Reaching or passing it pays {amount(square.salary) if square.salary else _salary(edition, options)}."
            )
        case "advance":
            return f"Move on to {edition.squares[square.to].name}."
        case "travel" | "airport":
            where = "square" if square.kind == "travel" else "street"
            return f"For {amount(square.price)} you may move on to any {where}."
        case "auction":
            return "Pick a deed of the bank's, and it is auctioned."
        case "supply":
            fills = counted(pieces[0].size, "slot")
            return f"You may buy {one(pieces[0].name)} for {amount(square.price)}. It fills {fills}."
        case "tower_tax":
            return f"Your top {tile} goes back to the bank."
        case "rival_tower_tax":
            return f"Pick a rival, whose top {tile} goes back to the bank."
        case "side_card":
            return "Draw a card from your own side's deck, and do as it says."
        case "income_tax":
            return (
                "It costs 10% of a competitor's cash or 20% of a monopolist's, and 10% of the cost of unmortgaged "
                f"deeds and buildings, but no more than {amount(square.tax)}."
            )
        case "foundation":
            grants = listed([f"{amount(grant)} for a {face}" for face, grant in enumerate(square.grants, 1)])
            return f"A monopolist pays {amount(square.tax)}. A competitor throws a die, and gets {grants or 'nothing'}."
        case "planning":
            offers = [f"{one(piece.name)} ({piece.kind}, size {piece.size})" for piece in pieces]
            return f"You may place {' or '.join(offers)}, free."
        case "industry_tax":
            return f"It costs {amount(square.tax)} if you own an industrial block."


def _salary(edition: Edition, options: Options) -> str:
    usual = edition.amount(options.salary)
    if "tower_income" in edition.mechanics:
        return f"the value of your {edition.tower_name}, and at least {usual}"
    raises = [(piece.salary, piece.name) for piece in edition.pieces if piece.salary]
    raises += [(edition.level_salary, "level above the first")] * bool(edition.levels)
    return usual + "".join(f", and {edition.amount(more)} more for each {what}" for more, what in raises)


def _stay_in_jail(edition: Edition, options: Options) -> str:
    fine = edition.amount(options.jail_fine)
    if "quick_jail" in edition.mechanics:
        return f"A prisoner leaves at their next throw, by a card or for {fine}."
    ways = ["a double"] * (len(edition.dice) > 1) + ["a card"] * any(x.effect == "jail_card" for x in edition.cards)
    needs = f"A prisoner needs {' or '.join(filter(None, (', '.join(ways), fine)))}."
    return needs + " A monopolist collects nothing while there." * ("sides" in edition.mechanics)
