"""`rentier edition show`."""

import sys
from collections.abc import Iterator
from dataclasses import asdict

from rentier.domain.editions.finding import find_edition
from rentier.domain.editions.writing import whole_toml
from rentier.errors import InputError
from rentier.platform.console import say, say_json, say_table
from rentier.rules.board import board_of
from rentier.rules.conflicts import speed_die_cash
from rentier.rules.edition import Card, Edition, Square
from rentier.rules.options import read_settings
from rentier.text.words import counted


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
    _say_board(edition)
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
    yield "Salary", money(edition.salary)
    if edition.levels:
        gain = f"each costs {money(edition.level_price)}, and adds {money(edition.level_salary)} to the salary"
        yield "Levels", f"{edition.levels}; {gain}"
    if edition.winning_cash:
        yield "To win", f"{money(edition.winning_cash)} in cash"
    tries = f", due after {counted(edition.jail_throws, 'throw')}" * ("quick_jail" not in edition.mechanics)
    yield "Jail fine", money(edition.jail_fine) + tries
    yield "Host's fine", money(board_of(edition).host_fine)
    if len(edition.dice) == 2:
        yield "Speed die", f"if it is used, everybody starts with {money(speed_die_cash(edition))} more"
    if "no_deals" not in edition.mechanics:
        houses, hotels = edition.piece_name("house", edition.houses), edition.piece_name("hotel", edition.hotels)
        yield "Buildings", f"{edition.houses} {houses} and {edition.hotels} {hotels}"
        yield "Interest", f"{edition.interest_percent}%"
    if edition.money_times > 1:
        yield "Money", f"what commands and logs call 1 is shown as {money(1)}"
    for label, words in (("Mechanics", edition.mechanics), ("Options", edition.options)):
        if words:
            yield label, ", ".join(words)


def _say_board(edition: Edition) -> None:
    headings = ["Square", "Name", "Kind", "Price", "Mortgage", edition.piece_name("house").capitalize(), "Rents"]
    rows = [[number, *_cells(edition, square)] for number, square in enumerate(edition.squares)]
    used = [column for column in range(len(headings)) if any(row[column] != "" for row in rows)]
    say_table([headings[column] for column in used], [[row[column] for column in used] for row in rows])


def _cells(edition: Edition, square: Square) -> list[str | int]:
    detail = square.group if square.kind == "street" else square.deck
    kind = square.kind.replace("_", " ") + f" ({detail})" * bool(detail)
    sums = [
        edition.amount(each) if each else ""
        for each in (square.price or square.tax, square.mortgage, square.house_price)
    ]
    rents = [f"{edition.amount(each)}{' a pip' * (square.kind == 'utility')}" for each in square.rents]
    return [square.name, kind, *sums, ", ".join(rents)]


def _effect(edition: Edition, card: Card) -> str:
    if card.effect in ("advance", "free_square"):
        return f"{card.effect} {', '.join(card.groups) or card.square}"
    if card.effect.startswith(("collect", "pay", "repairs")):
        hotel = f", {edition.amount(card.per_hotel)}" * bool(card.per_hotel)
        level = f", +{edition.amount(card.per_level)} a level" * bool(card.per_level)
        return f"{card.effect} {edition.amount(card.amount)}{hotel}{level}"
    return f"{card.effect} {card.amount or card.seat or ''}".rstrip()
