"""The sums in these sentences are worked out from the rules, and not copied from the output."""

import re

import pytest

from rentier.records.event_rows import rows_of
from rentier.records.replay import Replay, state_from
from rentier.reports.explain.explainer import Explainer
from rentier.reports.explain.feed import KINDS, lines_of
from rentier.reports.explain.moment import moment_of
from rentier.reports.story.journal import remark_in_words
from rentier.rules import ScriptedChance, engine, load_edition
from rentier.rules import events as ev
from rentier.rules.commands import HOST, Fine, TimeUp
from rentier.rules.conflicts import open_options
from rentier.rules.edition_file import packaged_names
from rentier.text.words import spelled
from rentier.tools.scenario.arrange import arrange
from rentier.tools.scenario.file import Scenario
from rentier.tools.scenario.notation import parse_step
from rentier.v1.game_pb2 import REMARK_KIND_FINED, GameRecord, Remark
from tests.fairplay.tables import BOB, Table
from tests.support.command import ROOT
from tests.support.games import play, records_of

NAMES = ["ann", "bob", "cy"]
BROWNS = {"deeds": [1, 3]}
SPEED = {"speed_die": True}
BUS, TYCOON = (4,), (5,)
JUNIOR = {"edition": "junior", "dice": [(3,)]}
RICH = {"edition": "millionaire", "fortunes": []}
CLAIMED = {"options": {"rent": "claimed"}, "bob": BROWNS}
THEME = {
    "name": "own",
    "extends": "classic",
    "money": "{} €",
    "money_times": 10_000,
    "hotel_names": ["arena", "arenas"],
}
HOUSE_RULES = {"parking_pot": True, "double_go": True, "no_rent_in_jail": True, "rent": "claimed"}


def explained(steps="ann roll", dice=((1, 2),), cards=(), **setting):
    players = {name: setting.pop(name, {}) for name in NAMES}
    state = arrange(Scenario(players=players, **setting))
    grounds, chance = Explainer(state), ScriptedChance(dice, cards)
    records = [engine.start(state, chance, first=0)]
    records += [engine.decide(state, *parse_step(step, NAMES), chance) for step in steps.split(",")]
    return [str(grounds.of(seq, event)) for seq, events in enumerate(records) for event in events]


@pytest.mark.parametrize(
    ("setting", "sentences"),
    [
        (
            {"options": {"double_go": True}, "ann": {"at": 37}},
            ["the bank paid ann 400: twice the salary of 200, for landing on Go (R45)"],
        ),
        (
            RICH | {"ann": {"at": 30, "level": 2}, "steps": "ann roll,ann upgrade"},
            [
                "the bank paid ann 200k: the salary for reaching or passing Go, at level 2 (R56)",
                "ann paid the bank 50k: the price of level 3 (R56)",
                "ann went up to level 3: its salary is 250k (R56)",
            ],
        ),
        (
            RICH | {"ann": {"at": 10, "level": 3}, "cards": ["lifestyle:pay-tailor"]},
            [
                'ann paid the bank 30k: the card "Your tailor wants 10k, and 10k more for each level '
                'above the first.", at level 3 (R56)'
            ],
        ),
        (
            RICH | {"ann": {"at": 30, "cash": 850}},
            [
                "ann reached 1M in cash, and the ranking, with each player's worth, is ann (1M), cy (372k), "
                "bob (372k): the first to hold that sum wins, and for the others worth is cash, deeds at their price "
                "or half if mortgaged, and buildings at cost (R59)"
            ],
        ),
        (
            {"edition": "millionaire", "cards": ["fortune:house-a"]},
            [
                'ann drew "A builder owes you a favour: keep this for one free house.": '
                "the first visitor to Caravan Field draws a card (R57)",
                "a free house card went from the bank to ann: it is kept until it is used (R58)",
            ],
        ),
        (
            RICH | {"ann": BROWNS | {"kept": ["fortune:house-a"]}, "steps": "ann play fortune:house-a,ann choose 3"},
            ["ann built 1 house on Caravan Field: the card that they played pays for it (R58)"],
        ),
        (
            RICH
            | {"ann": {"deeds": [1], "kept": ["fortune:swap-a"]}, "bob": {"deeds": [31]}}
            | {"steps": "ann play fortune:swap-a"},
            [
                "Private Island went from bob to ann: a card forced the swap (R58)",
                "Bedsit Row went from ann to bob: a card forced the swap (R58)",
            ],
        ),
        (
            {"options": SPEED, "ann": {"at": 6, "lapped": True}, "bob": {"deeds": [12]}, "dice": [(1, 2), (3,)]},
            [
                "ann threw 3 on the speed die: it adds to the move (R42)",
                "ann moved to Electric Company: six squares on (R42)",
                "ann paid bob 24: Electric Company, with one utility held, at 4 times the throw of 6 (R13)",
            ],
        ),
        (
            {"options": SPEED, "ann": {"at": 10, "lapped": True}, "bob": {"deeds": [12]}, "dice": [(2, 5), BUS]}
            | {"steps": "ann roll,ann choose 12"},
            [
                "ann moved to Electric Company: two squares on, as they chose for the bus (R42)",
                "ann paid bob 28: Electric Company, with one utility held, at 4 times the throw of 7 (R13)",
            ],
        ),
        (
            {"options": SPEED, "ann": {"at": 4, "lapped": True}, "bob": {"deeds": [12]}, "cards": ["chance:utility"]}
            | {"dice": [(1, 2), TYCOON, (4, 4), (1,)]},
            [
                "ann paid bob 90: Electric Company, reached by a card, at 10 times a fresh throw of 9 (R15)",
                "ann moved to States Avenue: the tycoon leads on to the next deed that the bank holds (R42)",
            ],
        ),
        (
            {"options": SPEED, "ann": {"lapped": True}, "dice": [(2, 2), (2,)], "steps": "ann roll,ann choose 20"},
            [
                "ann threw 2 and 2: a double, so another throw follows unless the speed die matches it (R3)",
                "ann moved to Free Parking: the square that they chose for three equal dice (R42)",
            ],
        ),
        (
            CLAIMED | {"steps": "ann roll,ann end,bob build 3,bob claim"},
            [
                "ann paid bob 8: Baltic Avenue unbuilt, at twice its base rent of 4, as its owner has the whole group, "
                "as it stood at the landing (R39)"
            ],
        ),
        (
            CLAIMED | {"steps": "ann roll,ann end,bob roll", "dice": [(1, 2), (4, 6)]},
            [
                "ann was let off 8 in rent for Baltic Avenue, which bob had not claimed: "
                "a claim ends with the first throw of a later turn (R39)"
            ],
        ),
        (
            {"options": {"houses_per_hotel": 3}, "edition": THEME, "ann": BROWNS | {"houses": {1: 3, 3: 3}}}
            | {"steps": "ann build 3,ann sell-group 1"},
            [
                "ann built an arena on Baltic Avenue: an arena comes after three houses (R36)",
                "the bank paid ann 1M €: half the price of four pieces from Baltic Avenue (R21)",
            ],
        ),
        (
            {"options": {"bankruptcies_to_end": 1}, "ann": {"cash": 3, "deeds": [5]}}
            | {"bob": BROWNS | {"hotels": [1, 3]}, "steps": "ann roll,ann bankrupt"},
            [
                "ann paid bob 3: all the cash of a player who goes out (R37)",
                "Reading Railroad went from ann to bob: "
                "the creditor takes the estate with its buildings, free of interest (R37)",
            ],
        ),
        (
            {"options": {"parking_pot": True}, "pot": 50, "dice": [(1, 3), (1, 2)], "bob": {"at": 17}}
            | {"steps": "ann roll,ann end,bob roll"},
            [
                "ann paid the bank 200: the sum shown on Income Tax, which brings the pot to 250 (R5)",
                "the bank paid bob 250: all that had collected in the pot, for landing on Free Parking (R44)",
            ],
        ),
        (
            {"options": {"snake_eyes": 75, "no_auctions": True}, "ann": {"at": 1}, "dice": [(1, 1)]}
            | {"steps": "ann roll,ann decline"},
            [
                "the bank paid ann 75: the prize for double ones (R48)",
                "ann declined Baltic Avenue: nothing is auctioned, so it stays with the bank (R49)",
            ],
        ),
        (
            JUNIOR | {"cards": ["chance:gift-10"]},
            ["Skate Park went from the bank to ann: the card gives it for nothing (R54)"],
        ),
        (
            JUNIOR | {"ann": {"kept": ["chance:seat-1"]}, "steps": "ann choose 22"},
            [
                "ann moved to Funfair: their card lets them pick a street, in place of a throw (R55)",
                "ann paid the bank 5: the printed price of Funfair, which its visitor must buy (R50)",
            ],
        ),
        (
            JUNIOR | {"ann": {"at": 19, "cash": 4, "deeds": [1]}, "bob": {"deeds": [22, 23]}, "cy": {"cash": 23}},
            [
                "ann owed bob 10 in rent for Funfair, and lacked the cash: it is Funfair at twice its base rent of 5, "
                "as its owner has the whole group, and ann has 4 and no way to raise more (R51)",
                "Lemonade Stand went from ann to the bank: the game ends here, so it stays with the bank (R53)",
                "ann went out: the debt was more than they could raise (R53)",
                "a player could not pay, and the ranking by cash is cy (23), bob (22), ann (0): "
                "players rank by cash, and then by the price of their deeds (R53)",
            ],
        ),
    ],
)
def test_a_variant_is_explained(setting, sentences):
    told = explained(**setting)
    assert [sentence for sentence in told if sentence in sentences] == sentences, told


def test_the_hosts_own_moves_are_explained():
    table = Table(minutes=5, equal_turns=True)
    fined, called = table.play(HOST, Fine(BOB)), table.play(HOST, TimeUp())
    records = [GameRecord.FromString(entry) for entry in table.entries]
    records[called].time_ms = 5 * 60_000
    moments = [moment_of(records, seq) for seq in (fined, called)]
    assert [(moment.move, *map(str, moment.grounds)) for moment in moments] == [
        ("The host fined bob.", "bob paid the bank 50: a fine from the host (R40)"),
        ("The host called time.", "time was called in round 1: the round is played out (R43)"),
    ]
    assert remark_in_words("bob", Remark(kind=REMARK_KIND_FINED)) == "a director fined bob"


RULE_PAGES = ("rules", "variants", "empire", "rivals", "city")


@pytest.mark.parametrize("name", packaged_names())
def test_every_record_of_an_edition_is_told_and_explained(name):
    manual = "".join((ROOT / f"docs/{page}.md").read_text(encoding="utf-8") for page in RULE_PAGES)
    rulings, edition = set(re.findall(r"^\| ([A-Z]\d+) \|", manual, re.MULTILINE)), load_edition(name)
    of_two_dice = {"speed_die": True, "snake_eyes": 20} if len(edition.dice) == 2 else {}
    mixes = [HOUSE_RULES | of_two_dice, {"lap_before_buying": True, "dealt_deeds": 1, "bankruptcies_to_end": 1}]
    mixes = [{key: value for key, value in mix.items() if key in open_options(edition)} for mix in mixes]
    is_a_theme = name != "classic" and not edition.mechanics
    for seed, options in enumerate(mixes[: 1 if is_a_theme else None], start=len(name)):
        records = records_of(
            play(["random"] * 3, "classic", seed, edition, max_rounds=8 if is_a_theme else 25, **options)
        )
        grounds, at = Explainer(state_from(records[0].opening)), [0, 0, 0]
        for line in lines_of(records):
            assert set(line.kinds) <= set(KINDS)
            ground = grounds.of(line.seq, line.event) if line.event else None
            assert ground is None or ground.ruling in rulings
            if isinstance(line.event, ev.Jailed):
                at[line.event.seat] = next(n for n, square in enumerate(edition.squares) if square.kind == "jail")
            elif isinstance(line.event, ev.Moved):
                steps = spelled((line.event.square - at[line.event.seat]) % len(edition.squares), "square")
                assert ground.why.startswith(f"{steps} on") or not re.search("squares? on", ground.why)
                at[line.event.seat] = line.event.square
        replay = Replay(records[0].opening)
        choices = [record.seq for record in records if replay.apply(record) and replay.state.waiting == "choose"]
        assert all(moment_of(records, seq).then.endswith("to choose a square.") for seq in choices[:1])


def test_a_claim_has_its_debtor_and_its_owner_in_the_rows_and_in_the_feed():
    records = records_of(play(rent="claimed", max_rounds=10))
    row = next(row for row in rows_of(records) if row["kind"] == "claim_arose")
    line = next(line for line in lines_of(records) if isinstance(line.event, ev.ClaimArose))
    assert (row["seat"], row["other_seat"], row["amount"]) == (line.event.debtor, line.event.owner, line.event.amount)
    assert (set(line.seats), line.kinds) == ({0, 1}, ("claim", "rent"))
