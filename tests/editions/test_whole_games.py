"""A user's own file that extends Empire, Here & Now, Anti-Monopoly or City."""

import re
import tomllib
from copy import deepcopy
from random import Random
from typing import get_args

import pytest

from rentier.bots import Erratic
from rentier.cli.editions import show
from rentier.domain.editions.finding import find_edition
from rentier.domain.editions.notes import notes_on
from rentier.domain.editions.starter import extending_starter, whole_starter
from rentier.rules import SetupError, load_edition, parse_edition, preset
from rentier.rules.assembly import new_state
from rentier.rules.edition_file import edition_from, table_of
from rentier.rules.kinds import EFFECTS_OF, MECHANIC_OF_SQUARE, SquareKind
from tests.bots.playing import play_game
from tests.editions.samples import saved
from tests.support.command import ROOT
from tests.support.fuzzing import seeds

NAMES = ["empire", "passport", "rivals", "city"]


def extending(name, changes):
    return f"name = 'mine'\nextends = '{name}'\n{changes}"


@pytest.mark.parametrize("name", NAMES)
def test_the_packaged_edition_and_its_starters_have_no_notes_with_every_example_switched_on(name):
    found = find_edition(name)
    assert list(notes_on(found.edition, found.table)) == []
    for starter in (whole_starter("mine", found), extending_starter("mine", found, name)):
        edition = parse_edition(re.sub(r'^# ("[^"]+"|\w+) = ', r"\1 = ", starter, flags=re.MULTILINE))
        assert (edition.options, edition.pieces) == (("max_rounds=100",), found.edition.pieces)
        assert list(notes_on(edition)) == []


@pytest.mark.parametrize(
    ("name", "changes", "mistake"),
    [
        ("empire", "squares.1.slots = 0", "squares[1].slots must be from 1"),
        ("empire", "pieces.office = false", "office must name a piece"),
        ("empire", "pieces.power.cont = 3", "pieces[0].cont: there is no such key (did you mean count?)"),
        ("empire", "cards.'action:crash'.when = ''", '("action:crash" is not)'),
        ("empire", "options.double_go = true", "its rules let you, or a preset, change only"),
        ("passport", "squares.1.rents = []", "squares[1].rents is too short"),
        ("passport", "squares.2 = { kind = 'advance', to = 2 }", "squares[2].to must not name"),
        ("rivals", "squares.1.monopolist_rents = [1, 2]", "squares[1].monopolist_rents must list five"),
        ("rivals", "houses = 32", "houses must be at least 88"),
        ("rivals", "mechanics = ['sides', 'must_buy']", '"sides" cannot be played with "must_buy"'),
        ("city", "pieces.dump = false", 'squares[5].pieces names "dump", and the edition has no such piece'),
        ("city", "pieces.stadium.cost = 5", "(a piece has id, name, kind, count, size, price and salary)"),
        ("classic", "squares.4 = { kind = 'advance', square = 9 }", "(did you mean to?)"),
        ("classic", "squares.4 = { kind = 'percentage_tax' }", '(did you mean "percent_tax"?)'),
        ("city", "squares.4 = { kind = 'percent_tax' }", "squares[4].percent must be from 1 to 100"),
        ("city", "squares.4 = { kind = 'tower_tax' }", 'needs "towers" among the mechanics'),
    ],
)
def test_a_mistake_is_named(name, changes, mistake):
    with pytest.raises(SetupError, match=re.escape(mistake)):
        parse_edition(extending(name, changes))


@pytest.mark.parametrize(
    ("name", "changes", "note"),
    [
        ("empire", "squares.1.rents = [5]", 'squares[1].rents: it does nothing under the mechanic "tower_income"'),
        ("empire", "squares.12.kind = 'parking'\ncards.'chance:free-tile-12' = false", 'no square names "power"'),
        ("passport", "cards.'chance:duel-200'.amount = 0", "amount: it is not given"),
        ("rivals", "squares.4.tax = 0", "squares[4].tax: it is not given"),
        ("city", "squares.1.mortgage = 30", 'squares[1].mortgage: it does nothing under the mechanic "districts"'),
        ("city", "squares.20.kind = 'auction'", 'nobody can get "waiver"'),
    ],
)
def test_a_likely_slip_gets_one_note(name, changes, note):
    [told] = notes_on(parse_edition(extending(name, changes)))
    assert note in told


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("empire", ["a full tower of 16 slots, each worth 50k", "100k, or 50k after 3 throws", "levy 400k (kept)"]),
        ("empire", ["35 Rockets street (dark_blue) 400k 4", "office office tile 6 1 500k", "advance (to 5)"]),
        ("rivals", ["6, 11, 16, 21, 26, 31 6, 22, 32, 42, 52", "gamble 75 (on 8 or more)", "(grants 25, 50) 160"]),
        ("city", ["Price Residential Industrial Skyscraper Rents", "planning (water_tower, dump)", "hazard 2 4 2M"]),
    ],
)
def test_show_prints_the_pieces_and_the_figures_of_the_mechanic(capsys, name, lines):
    show.run(saved(extending(name, "squares.2 = { kind = 'advance', to = 5 }")), as_toml=False, as_json=False)
    shown = " ".join(capsys.readouterr().out.split())
    assert [line for line in lines if line not in shown] == []
    assert "Speed die" not in shown


def test_the_manuals_example_can_be_played():
    examples = re.findall(r"```toml\n(.*?)```", (ROOT / "docs/editions.md").read_text(encoding="utf-8"), re.DOTALL)
    [edition] = [parse_edition(each) for each in examples if tomllib.loads(each).get("extends") == "empire"]
    assert list(notes_on(edition)) == []
    assert play_game([Erratic] * 3, preset("arena", edition), edition=edition, watchful=True).state.outcome


def mutate(table, luck):
    """Changes a figure, takes something out, or puts in a square or a card of any kind that might suit."""
    size, figure = len(table["squares"]), luck.choice([0, 1, 2, 3, 7, 30, 900, 10**6])
    mechanic, place = table["mechanics"][0], luck.randrange(size)
    match luck.randrange(7):
        case 0:
            row = luck.choice([table, table, luck.choice(table["squares"]), *table.get("pieces", ())])
            row[luck.choice([key for key, each in row.items() if isinstance(each, int)] or ["price"])] = figure
        case 1:
            rows = table[luck.choice([key for key in ("squares", "cards", "pieces") if table.get(key)])]
            rows.remove(luck.choice(rows))
        case 2:
            table["dice"] = luck.choice([[6], [2, 2], [3, 8], [4, 4, 4], [50, 50]])
        case 3 | 4:
            kind = luck.choice(
                [each for each in get_args(SquareKind) if MECHANIC_OF_SQUARE.get(each, mechanic) == mechanic]
            )
            keys = {"percent_tax": {"percent": 50, "of": "worth"}, "advance": {"to": luck.randrange(size)}}
            keys |= {"travel": {"price": 10}, "airport": {"price": 10}, "tax": {"tax": figure}}
            table["squares"][place] = {"name": "New", "kind": kind, **keys.get(kind, {})}
        case _:
            classic = ["advance", "back", "go_to_jail", "jail_card", "pay", "pay_each", "collect_each", "repairs"]
            effect = luck.choice([*classic, *EFFECTS_OF[mechanic]])
            card = {"effect": effect, "amount": figure, "square": place * (effect == "advance")}
            card |= {"when": "turn"} if mechanic == "towers" and luck.random() < 0.5 else {}
            deck = luck.choice(table["cards"])["deck"]
            table["cards"] += [card | {"id": f"{luck.random()}", "deck": deck} for _ in range(6)]


@pytest.mark.parametrize("seed", seeds())
@pytest.mark.parametrize("name", NAMES)
def test_any_changed_edition_that_passes_the_check_can_be_played(name, seed):
    luck, table, played = Random(f"{name} {seed}"), table_of(load_edition(name)), 0
    for number in range(60 if seed else 25):
        changed = deepcopy(table)
        mutate(changed, luck)
        names = ["ann", "bob", "cy", "di"][: luck.randint(2, 4)]
        try:
            edition = edition_from(changed)
            options = preset(luck.choice(["classic", "arena"]), edition, max_rounds=6)
            new_state(names, edition, options)
        except SetupError:
            continue
        game = play_game([Erratic] * len(names), options, number, edition=edition, names=names, watchful=True)
        assert not game.lapses
        table, played = changed, played + 1
    assert played >= 5
