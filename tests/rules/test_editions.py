import csv
import random
import re
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest

from rentier.bots import Buyer, Cautious, Erratic, Trader
from rentier.rules import (
    Buy,
    End,
    Game,
    Mortgage,
    Redeem,
    Roll,
    ScriptedChance,
    SetupError,
    load_edition,
    parse_edition,
    preset,
)
from rentier.rules.card_loops import destinations, endless_cards
from rentier.rules.edition import Card, Square
from tests.bots.playing import assert_replays, play_game

DATA = Path(__file__).parent / "data"
HARBOUR_TEXT = (DATA / "harbour.toml").read_text(encoding="utf-8")
HARBOUR = parse_edition(HARBOUR_TEXT)


def rows(name):
    return list(csv.DictReader((DATA / name).read_text(encoding="utf-8").splitlines()))


def figures(row, *columns):
    return tuple(int(row[column] or 0) for column in columns)


def test_the_classic_board_is_the_printed_one():
    for square, row in zip(load_edition().squares, rows("board.csv"), strict=True):
        assert (square.deck or square.kind, square.group) == (row["kind"], row["group"])
        assert square.name.lower() == row["name_us"].lower()
        printed = figures(row, "price", "mortgage", "house_cost", "tax")
        assert (square.price, square.mortgage, square.house_price, square.tax) == printed
        assert square.rents == tuple(int(row[f"rent{level}"]) for level in range(6) if row[f"rent{level}"])


def test_the_classic_cards_are_the_printed_ones():
    multiples = {"nearest_station": 2, "nearest_utility": 10}  # R15
    for card, row in zip(load_edition().cards, rows("cards.csv"), strict=True):
        square, amount, per_hotel = figures(row, "square", "amount", "per_hotel")
        assert (card.id, card.deck, card.effect) == (row["id"], row["deck"], row["effect"])
        assert (card.square, card.amount, card.per_hotel) == (square, multiples.get(card.effect, amount), per_hotel)


def test_the_junior_board_is_the_printed_one():
    for square, row in zip(load_edition("junior").squares, rows("junior.csv"), strict=True):
        assert (square.deck or square.kind, square.group) == (row["kind"], row["group"])
        assert (square.price, sum(square.rents)) == figures(row, "price", "price")


def test_the_millionaire_board_is_the_printed_one():
    for square, row in zip(load_edition("millionaire").squares, rows("millionaire.csv"), strict=True):
        assert (square.deck or square.kind, square.group) == (row["kind"], row["group"])
        assert (square.price, square.house_price) == figures(row, "price_k", "house_cost_k")
        assert square.rents == tuple(int(row[f"rent{level}_k"]) for level in range(6) if row[f"rent{level}_k"])
        assert square.mortgage == square.price // 2


def without_words(edition):
    squares = tuple(replace(square, name="?") for square in edition.squares)
    cards = tuple(replace(card, text="") for card in edition.cards)
    looks = {"name": "?", "money": "", "money_times": 0, "house_names": (), "hotel_names": ()}
    return replace(edition, squares=squares, cards=cards, **looks)


@pytest.mark.parametrize(
    ("name", "parent", "cash"),
    [
        ("london", "classic", "£1500"),
        ("moscow", "classic", "1.5M ₽"),
        ("russia", "classic", "15M ₽"),
        ("electronic", "classic", "15M"),
        ("world", "classic", "15M"),
        ("brands", "classic", "$1.5M"),
        ("football", "classic", "€15M"),
        ("forest", "junior", "20"),
    ],
)
def test_a_theme_changes_only_names_and_money(name, parent, cash):
    theme = load_edition(name)
    assert without_words(theme) == without_words(load_edition(parent))
    assert (theme.name, theme.amount(theme.start_cash)) == (name, cash)
    deeds, old = ([each.name for each in edition.squares if each.price] for edition in (theme, load_edition(parent)))
    assert len(set(deeds)) == len(deeds)
    assert name in ("electronic", "london") or set(deeds).isdisjoint(old)


@pytest.mark.parametrize(("name", "column"), [("london", "name_uk"), ("moscow", "name_ru")])
def test_a_city_has_its_printed_names(name, column):
    assert [each.name.lower() for each in load_edition(name).squares] == [x[column].lower() for x in rows("board.csv")]


def test_a_loop_is_found_wherever_a_walk_from_square_to_square_finds_one():
    luck, found = random.Random(0), 0
    for _ in range(300):
        squares = [Square(name="?", kind=luck.choice(["card"] * 3 + ["parking"]), deck=deck) for deck in "abcbaca"]
        effects = luck.choices(["advance", "back", "up_to", "step_or_draw", "seat_card", "free_square"], k=4)
        cards = [
            Card(id="?", deck=deck, effect=effect, square=luck.randrange(7), amount=luck.randrange(1, 7))
            for deck, effect in zip("abca", effects, strict=True)
        ]
        board = SimpleNamespace(squares=squares, cards=cards)
        draws = {at: square.deck for at, square in enumerate(squares) if square.kind == "card"}
        for _ in "abc":
            leads_on = [
                any(to in draws for at in draws if draws[at] == card.deck for to in destinations(board, card, at))
                for card in cards
            ]
            cleared = {card.deck for card, on in zip(cards, leads_on, strict=True) if not on}
            draws = {at: deck for at, deck in draws.items() if deck not in cleared}
        assert endless_cards(board) == [number for number, card in enumerate(cards) if card.deck in draws.values()]
        found += bool(draws)
    assert 0 < found < 300


@pytest.mark.parametrize("rules", ["classic", "arena"])
@pytest.mark.parametrize("kinds", [[Erratic] * 3, [Buyer, Cautious, Trader, Erratic]], ids=["random", "mixed"])
def test_another_edition_plays_to_the_end(rules, kinds):
    endings = set()
    for seed in range(12):
        game = play_game(kinds, preset(rules, HARBOUR, max_rounds=60), seed, edition=HARBOUR, watchful=True)
        assert game.lapses == []
        assert_replays(game)
        endings.add(game.state.outcome.reason)
    assert "last_player" in endings


def harbour_game(*dice, cards=()):
    return Game(["ann", "bob"], edition=HARBOUR, chance=ScriptedChance([(4, 4, 3), (1, 1, 1), *dice], cards))


def test_prices_interest_and_salary_come_from_the_edition():
    game = harbour_game((4, 4, 3), (1, 1, 2), (1, 1, 2))
    for command in (Roll(), Buy(), Mortgage(11), Redeem(11), End(), Roll(), End(), Roll()):
        game.play(game.turn, command)
    assert (game.players[0].at, game.players[0].cash) == (0, 310 - 51 + 25 - (25 + 7) + 37)


def test_with_three_dice_a_double_is_all_alike_and_the_edition_says_how_many_jail():
    game = harbour_game((1, 1, 1), (2, 2, 2))
    for command in (Roll(), Buy(), Roll()):
        game.play("ann", command)
    assert (game.players[0].at, game.players[0].jailed, game.waiting) == (4, True, "end")


def test_going_back_over_go_pays_nothing():
    game = harbour_game((3, 3, 1), (1, 1, 2), (4, 4, 2), cards=["tide:ebb"])
    for command in (Roll(), End(), Roll(), End(), Roll()):
        game.play(game.turn, command)
    assert (game.players[0].at, game.players[0].cash) == (13, 310 - 27 + 37)


@pytest.mark.parametrize(
    ("right", "wrong", "why"),
    [
        ("[1, 5, 13,", "[1, 15, 13,", "squares[1].rents must rise"),
        ("tax = 27", "tacks = 27", "squares[7].tacks: there is no such key"),
        ("salary = 37", "salary = 'some'", "salary: it must be a whole number"),
        ('kind = "jail"', 'kind = "parking"', "one jail"),
        ("square = 0", "square = 15", "cards[0].square is off the board"),
        ("dice = [4, 4, 3]", "dice = []", "1 to 10 dice"),
        ("hotels = 1", "hotels =", "not valid TOML"),
    ],
)
def test_a_mistake_in_an_edition_is_named(right, wrong, why):
    with pytest.raises(SetupError, match=re.escape(why)):
        parse_edition(HARBOUR_TEXT.replace(right, wrong))
