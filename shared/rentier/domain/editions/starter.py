"""Writes the commented file that `rentier edition new` gives an author to start from."""

from rentier.domain.editions.finding import FoundEdition
from rentier.domain.editions.writing import toml_of, value_in_toml
from rentier.rules.conflicts import open_options
from rentier.rules.edition import Edition
from rentier.rules.edition_file import BLANKS, table_of
from rentier.rules.inheritance import Table
from rentier.rules.kinds import WHOLE_GAMES

_HEAD = """\
# An edition for rentier, in which money is written in plain units.
#   rentier edition check FILE     names every mistake
#   rentier edition show FILE      prints the board and the decks
#   rentier play --edition FILE    plays it
"""
_BLANKS = f"A text may have the blanks {BLANKS}."
_EFFECTS = """\
The effects are advance (with square), back, collect, pay, collect_each and pay_each (with amount),
nearest_station and nearest_utility (amount multiplies the rent, or a new throw),
repairs (amount for each house, and per_hotel), go_to_jail and jail_card. Mechanics add more."""
_RENTS = """\
Rents must rise. A street's are bare, then for each count of houses, then for the hotel. A station's go by the
number held, and so do a utility's, which multiply the throw."""
_DEEDS_UNDER = {
    "towers": "A street's slots are how much of a tower its tile fills.",
    "sides": """\
rents are a competitor's and monopolist_rents a monopolist's, and neither may fall. A street's are bare, then for
each count of houses, then for the hotel. A station's and a utility's go by the number held.""",
    "districts": """\
Rents must rise, and go by the count of blocks, from none. house_price is the price of a residential block.""",
}
_OPTIONS = "Options that replace those of the preset, and hold unless --option says otherwise."
_COMMENTS = {
    "name": "what logs and the web app call it",
    "about": "one line, for `rentier edition show`",
    "min_players": "tournaments need 2",
    "max_players": "the largest table",
    "dice": "the faces of each die",
    "doubles_to_jail": "this many doubles in a turn mean jail",
    "jail_throws": "tries at a double before the fine is due",
    "start_cash": "for each player",
    "salary": "for passing Go",
    "jail_fine": "to leave jail",
    "interest_percent": "on a mortgage",
    "houses": "in the bank at the start",
    "hotels": "in the bank at the start",
    "mechanics": "the rules that differ from classic",
    "less_per_player": "taken off start_cash for each player over min_players",
    "host_fine": "what a director's fine costs",
    "speed_die_cash": "added to start_cash with the speed die",
    "levels": "that a token can have",
    "level_salary": "added to the salary by each level above the first",
    "level_price": "to go up a level",
    "street_deck": "what the first visitor to a street draws from",
    "winning_cash": "the first to hold this wins",
    "tower_slots": "the first to fill this many wins",
    "slot_value": "what each filled slot adds to a tower's value",
    "bid_step": "bids are multiples of this",
    "office": "the piece that a whole colour earns",
    "dealt_cards": "for each player, at the start",
    "dealt_deck": "what those cards are dealt from",
    "last_jail_fine": "after the last failed throw",
    "auction_seconds": "for an open auction, under the live clock",
    "tower_name": "what a tower is called",
    "tile_name": "what a tile is called",
    "money": "how a sum is shown; {} is the figure",
    "money_times": "sums are shown multiplied by this, as in 15M",
    "house_names": "singular and plural",
    "hotel_names": "singular and plural",
    "pieces": "The bank starts with count of each. size is the room that it takes in a tower or a district.",
    "cards": f"{_EFFECTS}\n{_BLANKS}",
    "options": _OPTIONS,
}
_SQUARES = """\
In playing order, from Go, which is square 0. The kinds are go, street, station, utility, tax, card, jail,
go_to_jail, parking, percent_tax, salary, advance, travel, airport and auction. Mechanics add more."""
_LOOKS: Table = {"money": "£{}", "money_times": 1000}
_BUILDING_NAMES: Table = {"house_names": ["tent", "tents"], "hotel_names": ["lodge", "lodges"]}


def whole_starter(name: str, parent: FoundEdition) -> str:
    """All of `parent`, with the blanks in its cards' texts."""
    table = _titled(name, parent) | {key: each for key, each in table_of(parent.edition).items() if key != "name"}
    for card, written in zip(table["cards"], parent.table.get("cards", ()), strict=True):
        card |= {"text": written["text"]} if "text" in card else {}
    comments = _COMMENTS | {"squares": f"{_SQUARES}\n{_about_deeds(parent.edition)}"}
    return (
        _HEAD + toml_of({"options": {}} | table, comments) + _example_option(parent.edition) * ("options" not in table)
    )


def extending_starter(name: str, parent: FoundEdition, extends: str) -> str:
    """It changes nothing as it stands, and any of its examples can be switched on."""
    edition = parent.edition
    figures = {key: getattr(edition, key) for key in ("max_players", "start_cash", "salary", "jail_fine")}
    figures |= {
        key: figure for key in ("tower_slots", "slot_value", "dealt_cards") if (figure := getattr(edition, key))
    }
    examples = _LOOKS | (_BUILDING_NAMES if edition.has_houses else {})
    looks = {key: getattr(edition, key) or example for key, example in examples.items()}
    comments = _COMMENTS | {"extends": "whatever is not said here is as in that edition or file"}
    lines = [_HEAD + toml_of(_titled(name, parent) | {"extends": extends}, comments)]
    lines += ["# To use a line, take away its #. These keys must stay above the first [table]."]
    lines += [*_commented(toml_of(figures | looks, comments)), ""]
    about_squares = "By number, from Go, which is 0: a new name, or a table of changes."
    lines += [*_commented(f"{about_squares}\n{_about_deeds(edition)}"), "[squares]"]
    lines += [f"# 0 = {value_in_toml(edition.squares[0].name)}"]
    for number, square in [(n, each) for n, each in enumerate(edition.squares) if each.price][-1:]:
        printed = {
            key: each for key in ("price", "slots", "rents", "monopolist_rents") if (each := getattr(square, key))
        }
        lines += [f"# {number} = {value_in_toml({'name': 'High Street'} | printed)}"]
    for piece in edition.pieces[:1]:
        about_pieces = "By id: a new name, a table of changes, or false to take it out."
        lines += ["", *_commented(f"{about_pieces}\n{_COMMENTS['pieces']}"), "[pieces]"]
        lines += [f"# {value_in_toml(piece.id)} = {value_in_toml({'count': piece.count})}"]
    about_cards = "By id: a new text, a table of changes, or false to take it out. A new id needs a deck and an effect."
    lines += ["", *_commented(f"{about_cards}\n{_EFFECTS}\n{_BLANKS}"), "[cards]"]
    for card in parent.table.get("cards", ())[:1]:
        gift = {"deck": card["deck"], "effect": "collect", "amount": edition.salary, "text": "You win {amount}."}
        gift |= {"when": "turn"} if edition.dealt_cards and card["deck"] == edition.dealt_deck else {}
        lines += [f"# {value_in_toml(card['id'])} = {value_in_toml(card.get('text', ''))}"]
        lines += [f'# "raffle" = {value_in_toml(gift)}']
    return "\n".join([*lines, "", f"# {_OPTIONS}", "[options]", _example_option(edition)])


def _about_deeds(edition: Edition) -> str:
    return next((_DEEDS_UNDER[each] for each in WHOLE_GAMES if each in edition.mechanics), _RENTS)


def _example_option(edition: Edition) -> str:
    return "# double_go = true\n" if "double_go" in open_options(edition) else "# max_rounds = 100\n"


def _titled(name: str, parent: FoundEdition) -> Table:
    return {"name": name, "about": f"Made from {parent.edition.name}"}


def _commented(text: str) -> list[str]:
    return [f"# {line}" for line in text.rstrip("\n").split("\n")]
