"""`rentier edition show`."""

import sys
from collections.abc import Iterator
from dataclasses import asdict

from rentier.domain.editions.finding import find_edition
from rentier.domain.editions.notes import MONEY_EFFECTS
from rentier.domain.editions.writing import whole_toml
from rentier.errors import InputError
from rentier.platform.console import say, say_json, say_table
from rentier.rules.board import board_of
from rentier.rules.conflicts import open_options, speed_die_cash
from rentier.rules.edition import Card, Edition, Piece, Square
from rentier.rules.options import read_settings
from rentier.text.words import counted

_Row = dict[str, str | int]


def run(given: str, as_toml: bool, as_json: bool) -> None:
    if as_toml and as_json:
        raise InputError("Give either --toml or --json.")
    found = find_edition(given)
    edition = found.edition
    if as_json:
        say_json(asdict(edition) | {"about": found.about, "options": read_settings(edition.options)})
        return
    if as_toml:
        sys.stdout.buffer.write(whole_toml(edition).encode())  # a file is UTF-8, whatever the terminal is
        return
    say(f"{edition.name}: {found.about}" if found.about else edition.name)
    say()
    for label, figure in _figures(edition):
        say(f"{label:12}{figure}")
    say()
    _say_columns([{"Square": number} | _cells(edition, square) for number, square in enumerate(edition.squares)])
    if edition.pieces:
        say()
        _say_columns([_piece_cells(edition, piece) for piece in edition.pieces])
    for deck in dict.fromkeys(card.deck for card in edition.cards):
        cards = [card for card in edition.cards if card.deck == deck]
        say()
        say(f"The deck {deck} has {counted(len(cards), 'card')}.")
        say_table(["Id", "Effect", "Text"], [[card.id, _effect(edition, card), card.text] for card in cards])


def _figures(edition: Edition) -> Iterator[tuple[str, str]]:
    money = edition.amount
    yield "Players", f"{edition.min_players} to {edition.max_players}"
    yield "Dice", ", ".join(f"1 to {faces}" for faces in edition.dice)
    less = f", less {money(edition.less_per_player)} for each player over {edition.min_players}"
    yield "Cash", money(edition.start_cash) + less * bool(edition.less_per_player)
    by_tower = f"the {edition.tower_name}'s value, and at least " * ("tower_income" in edition.mechanics)
    yield "Salary", by_tower + money(edition.salary)
    if edition.levels:
        gain = f"each costs {money(edition.level_price)}, and adds {money(edition.level_salary)} to the salary"
        yield "Levels", f"{edition.levels}; {gain}"
    if edition.winning_cash:
        yield "To win", f"{money(edition.winning_cash)} in cash"
    if edition.tower_slots:
        slots = f"{counted(edition.tower_slots, 'slot')}, each worth {money(edition.slot_value)}"
        yield "To win", f"a full {edition.tower_name} of {slots}"
    if edition.dealt_cards:
        yield "Dealt", f"{counted(edition.dealt_cards, 'card')} each, from the deck {edition.dealt_deck}"
    if edition.bid_step:
        yield "Bids", f"in steps of {money(edition.bid_step)}"
    if edition.auction_seconds:
        yield "Auctions", f"{counted(edition.auction_seconds, 'second')}, under the live clock"
    due = ", due" if edition.last_jail_fine is None else f", or {money(edition.last_jail_fine)}"
    tries = f"{due} after {counted(edition.jail_throws, 'throw')}" * ("quick_jail" not in edition.mechanics)
    yield "Jail fine", money(edition.jail_fine) + tries
    yield "Host's fine", money(board_of(edition).host_fine)
    if len(edition.dice) == 2 and "speed_die" in open_options(edition):
        yield "Speed die", f"if it is used, everybody starts with {money(speed_die_cash(edition))} more"
    if edition.has_houses:
        houses, hotels = edition.piece_name("house", edition.houses), edition.piece_name("hotel", edition.hotels)
        yield "Buildings", f"{edition.houses} {houses} and {edition.hotels} {hotels}"
        yield "Interest", f"{edition.interest_percent}%"
    if edition.money_times > 1:
        yield "Money", f"what commands and logs call 1 is shown as {money(1)}"
    for label, words in (("Mechanics", edition.mechanics), ("Options", edition.options)):
        if words:
            yield label, ", ".join(words)


def _say_columns(rows: list[_Row]) -> None:
    """Leaves out the columns that are empty."""
    headings = [heading for heading in rows[0] if any(row[heading] != "" for row in rows)]
    say_table([heading.rstrip() for heading in headings], [[row[heading] for heading in headings] for row in rows])


def _sums(edition: Edition, sums: dict[str, int]) -> _Row:
    return {heading: edition.amount(each) if each else "" for heading, each in sums.items()}


def _cells(edition: Edition, square: Square) -> _Row:
    detail = _detail(edition, square)
    block = "Residential" if "districts" in edition.mechanics else edition.piece_name("house").capitalize()
    sums = {
        "Price": square.price or square.tax,
        "Mortgage": square.mortgage,
        f"{block} ": square.house_price,  # the space keeps a house called "price" from taking that column
        "Industrial": square.industrial_price,
        "Skyscraper": square.skyscraper_price,
    }
    unit = " a pip" * (square.kind == "utility")
    rents = {"Rents": square.rents, "Monopolist's rents": square.monopolist_rents}
    return {
        "Name": square.name,
        "Kind": square.kind.replace("_", " ") + f" ({detail})" * bool(detail),
        **_sums(edition, sums),
        "Slots": square.slots or "",
        **{heading: ", ".join(edition.amount(each) + unit for each in listed) for heading, listed in rents.items()},
    }


def _detail(edition: Edition, square: Square) -> str:
    match square.kind:
        case "street":
            return square.group
        case "percent_tax":
            return f"{square.percent}% of {square.of or 'cash'}"
        case "salary":
            return edition.amount(square.salary) if square.salary else "as on Go"
        case "advance":
            return f"to {square.to}"
        case "foundation":
            return f"grants {', '.join(map(edition.amount, square.grants)) or 'nothing'}"
    return square.deck or ", ".join(square.pieces)


def _piece_cells(edition: Edition, piece: Piece) -> _Row:
    row: _Row = {
        "Piece": piece.id,
        "Name": piece.name,
        "Kind": piece.kind,
        "Count": piece.count,
        "Size": piece.size or "",
    }
    price, demolition = (0, piece.price) if piece.kind == "hazard" else (piece.price, 0)
    return row | _sums(edition, {"Price": price, "To demolish": demolition, "Salary": piece.salary})


def _effect(edition: Edition, card: Card) -> str:
    terms = [
        card.side + "s" * bool(card.side),
        f"on {card.minimum} or more" * bool(card.minimum),
        "kept" * bool(card.when),
    ]
    return _bare_effect(edition, card) + "".join(f" ({term})" for term in terms if term)


def _bare_effect(edition: Edition, card: Card) -> str:
    if card.effect in ("advance", "free_square", "free_tile"):
        return f"{card.effect} {', '.join(card.groups) or card.square}"
    if card.effect in MONEY_EFFECTS:
        hotel = f", {edition.amount(card.per_hotel)}" * bool(card.per_hotel)
        level = f", +{edition.amount(card.per_level)} a level" * bool(card.per_level)
        return f"{card.effect} {edition.amount(card.amount)}{hotel}{level}"
    return f"{card.effect} {card.amount or card.seat or ''}".rstrip()
