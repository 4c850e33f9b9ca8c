from pathlib import Path

from tests.support.command import ROOT

HARBOUR = (ROOT / "tests/rules/data/harbour.toml").read_text(encoding="utf-8")
CLUB = """\
name = "club"
extends = "london"
start_cash = 900

[squares]
1 = "Zoë's Yard"
39 = { name = "[bold]Club House", price = 450 }

[cards]
"chance:pay-15" = false
"chance:raffle" = { deck = "chance", effect = "collect", amount = 75, text = "You win {amount}." }

[options]
double_go = true
"""
_BEGUN = 'name = "bad"\nextends = "classic"\n'
# Each has a text, and what its refusal must say.
BAD = {
    "falling rent": (
        _BEGUN + "[squares]\n1 = { rents = [2, 10, 9, 90, 160, 250] }",
        "squares[1].rents must rise, but 9 comes after 10",
    ),
    "card off the board": (
        _BEGUN + '[cards]\n"chance:advance-5" = { square = 40 }',
        'cards[1].square is off the board, whose squares are 0 to 39 (the card "chance:advance-5")',
    ),
    "endless card": (
        _BEGUN + '[squares]\n2 = { deck = "spin" }\n[cards]\nagain = { deck = "spin", effect = "advance", square = 2 }',
        'cards[32] can loop for ever: every card of the deck "spin" leads to another draw (the card "again")',
    ),
    "unknown key": (_BEGUN + "sallary = 100", "sallary: there is no such key (did you mean salary?)"),
    "conflict": (
        _BEGUN + "dice = [6]\n[options]\nspeed_die = true",
        "options.speed_die: it needs two dice, and the edition has 1",
    ),
}


def saved(content, name="club.toml"):
    (path := Path(name)).parent.mkdir(exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return name
