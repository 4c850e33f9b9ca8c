"""Every command, game event, payment reason and decision is known to all the code that has to handle it.

The examples come from the scenario files, so a new kind also needs a scenario. Where a consumer rightly passes over a
kind, a list here says so, and a new kind is on no list until somebody decides that it belongs there.
"""

import re
from dataclasses import fields, is_dataclass
from functools import cache
from random import Random
from typing import NamedTuple, get_args

import pytest

from rentier.bots import Bot, Erratic, View
from rentier.domain.ledger import ledger
from rentier.records import codec, event_rows
from rentier.records.mapping import enum_numbers
from rentier.reports.explain.explainer import Explainer
from rentier.reports.explain.feed import kinds_of
from rentier.reports.story.menu import AWAITED, menu_of
from rentier.rules import commands as c
from rentier.rules import engine
from rentier.rules import events as ev
from rentier.rules.assembly import all_mechanics, assemble
from rentier.rules.defaults import default_command
from rentier.rules.kinds import Waiting
from rentier.rules.mechanics import MECHANICS
from rentier.rules.narrator import Narrator
from rentier.rules.state import State
from rentier.rules.steps import Topic
from rentier.tools.scenario.arrange import arrange
from rentier.tools.scenario.file import read_scenario
from rentier.tools.scenario.luck import Luck
from rentier.tools.scenario.notation import format_step, parse_step
from rentier.tools.scenario.play import start as begin
from rentier.tools.terminal.menu import MenuScreen
from rentier.tools.terminal.typed_moves import VERBS, read_move
from rentier.v1 import commands_pb2, events_pb2, game_pb2
from rentier.web.choices import choices_of
from tests.support.command import ROOT


def kinds_in(module, base):
    classes = [each for each in vars(module).values() if isinstance(each, type) and is_dataclass(each)]
    return {each for each in classes if issubclass(each, base)} - {c.Command, c.OnSquare}


COMMANDS, EVENTS = kinds_in(c, c.Command), kinds_in(ev, ev.Event)
REASONS, DECISIONS = set(get_args(ev.Reason)), set(get_args(Waiting)) - {"over"}

OF_THE_HOST = {c.CloseAuction, c.TimeUp, c.Fine}
WITH_CONTROLS_OF_THEIR_OWN = {c.Bid, c.Pass, c.Offer, c.Resign}
# They move no money, deed, building or card, and have no bearing on what may be paid or on the ranking.
NOT_IN_THE_LEDGER = {
    *("turn_began", "thrown", "moved", "card_drawn", "jailed", "freed", "stayed_in_jail", "declined", "lapped"),
    *("auction_opened", "bid_placed", "passed", "auction_closed", "offer_made", "offer_accepted", "offer_rejected"),
    *("fell_short", "debt_set_off", "resignation_noted", "dealt", "claim_arose", "claim_made", "claim_lapsed"),
    *("tops_swapped", "top_lost"),
}
# The fields that have no column in the rows for analysts.
ONLY_IN_DETAILS = {
    *("round", "dice", "card", "houses", "hotels", "number", "sealed", "bidders", "builder", "give", "get"),
    *("resigned", "ranking", "worth", "level", "piece", "first", "second", "side", "count", "step"),
}


class Move(NamedTuple):
    before: State
    seat: int
    command: c.Command


class Happening(NamedTuple):
    start: State
    events: list[tuple[int, ev.Event]]  # with their records' numbers, from the start up to the one that is wanted


@cache
def examples():
    """The first of each kind of command, game event, payment, decision and choice in the scenario files."""
    found = {}
    for folder in ("rulings", "variants"):
        for path in sorted((ROOT / "tests/scenarios" / folder).glob("*.toml")):
            scenario = read_scenario(path)
            state, names = arrange(scenario), list(scenario.players)
            start, chance = state.copy(), Luck(scenario, speed_die=state.options.speed_die)
            events = [(0, x) for x in begin(state, scenario, chance)]
            for seq, step in enumerate((step for step in scenario.steps if not step.startswith("!")), 1):
                move = Move(state.copy(), *parse_step(step, names))
                found.setdefault(type(move.command), move)
                if move.seat == state.actor or (move.seat >= 0 and state.auction):
                    found.setdefault(("decision", state.waiting), move)
                    if state.waiting == "choose":
                        found.setdefault(("choice", state.pending[-1].topic), move)
                events += [(seq, event) for event in engine.decide(state, move.seat, move.command, chance)]
            for count, (_, event) in enumerate(events, 1):
                for key in (type(event), isinstance(event, ev.Paid) and event.reason):
                    found.setdefault(key, Happening(start, events[:count]))
    return found


def example(key):
    assert key in examples(), f"No file in tests/scenarios/rulings or tests/scenarios/variants has {key}."
    return examples()[key]


def names_of(state):
    return [player.name for player in state.players]


def by_name(kinds):
    return sorted(kinds, key=lambda kind: kind.__name__)


def test_the_engine_has_a_ruling_and_a_verb_for_every_command_and_applies_every_game_event():
    assert {kind for name in MECHANICS for kind in assemble((name,)).rulings} == set(c.VERBS) == COMMANDS
    assert set(all_mechanics().apply) == EVENTS


@pytest.mark.parametrize(
    ("kinds", "stored", "union"),
    [(COMMANDS, codec.COMMANDS, commands_pb2.Command), (EVENTS, codec.EVENTS, events_pb2.Event)],
    ids=["commands", "events"],
)
def test_the_codec_and_the_proto_files_have_every_kind_with_all_its_fields(kinds, stored, union):
    assert set(stored.values()) == kinds
    declared = {x.name: set(x.message_type.fields_by_name) for x in union.DESCRIPTOR.oneofs_by_name["kind"].fields}
    assert declared == {name: {field.name for field in fields(kind)} for name, kind in stored.items()}


def test_the_proto_files_have_every_reason_and_decision():
    assert set(enum_numbers(events_pb2.Reason.DESCRIPTOR)) == REASONS
    assert set(enum_numbers(game_pb2.DecisionKind.DESCRIPTOR)) == DECISIONS | {"over", "claim"}


@pytest.mark.parametrize("kind", [*by_name(EVENTS), *sorted(REASONS)])
def test_a_game_event_is_told_and_explained(kind):
    start, events = example(kind)
    grounds, narrator, event = Explainer(start), Narrator(names_of(start), start.edition), events[-1][1]
    *_, ground = [grounds.of(seq, each) for seq, each in events]
    assert ground.ruling != "R0"
    assert kinds_of(event)
    assert narrator.why("", None) not in narrator.tell(event)


def test_the_ledger_and_the_go_verifier_post_every_game_event_that_is_not_listed_as_harmless():
    verifier = (ROOT / "examples/verifier/money.go").read_text()
    in_go = set(re.findall(r"\*pb\.Event_(\w+)[:,]", verifier))
    wanted = {name: kind.__name__ for name, kind in codec.EVENTS.items() if name not in NOT_IN_THE_LEDGER}
    assert (set(ledger._ENTRIES), in_go) == (set(wanted), set(wanted.values()))


@pytest.mark.parametrize("files", ["shared/rentier/domain/ledger/*.py", "examples/verifier/*.go"])
def test_the_ledger_and_the_go_verifier_check_every_payment_that_is_not_listed_as_free(files):
    """They do not know the rules, so a player may pay any sum for these."""
    any_sum = {"purchase", "auction", "rent", "building", "redemption", "interest", "trade", "bankruptcy"}
    source = "".join(path.read_text() for path in ROOT.glob(files) if not path.name.endswith("_test.go"))
    assert {name.lower() for name in re.findall(r"REASON_([A-Z_]+)", source)} >= REASONS - any_sum


@pytest.mark.parametrize("kind", by_name(EVENTS))
def test_each_field_of_a_game_event_has_a_column_to_itself_in_the_rows_or_is_listed_as_a_detail(kind):
    columns = [event_rows._COLUMN_OF[field.name] for field in fields(kind) if field.name not in ONLY_IN_DETAILS]
    assert len(set(columns)) == len(columns)


@pytest.mark.parametrize("kind", by_name(COMMANDS))
def test_a_command_is_written_and_read_in_the_notation_of_scenarios(kind):
    state, seat, command = example(kind)
    assert parse_step(format_step(seat, command, names_of(state)), names_of(state)) == (seat, command)


@pytest.mark.parametrize("kind", by_name(COMMANDS - OF_THE_HOST - WITH_CONTROLS_OF_THEIR_OWN))
def test_a_command_is_offered_by_the_terminal_and_the_web_app_and_can_be_typed(kind):
    state, seat, _ = example(kind)
    view = View(state, seat, Random)
    screen = MenuScreen(state, view, Narrator(names_of(state), state.edition), everything=True)
    item = next(item for item in screen.choices if type(item.command) is kind)
    assert item.label in "\n".join(screen.lines())
    assert item.label in [each["label"] for each in choices_of(state, seat)["items"]]
    subject = item.label.split()[-1] if item.square is None else str(item.square)
    typed = read_move(c.VERBS[kind], subject if fields(kind) and kind is not c.Accept else "", view, screen.choices)
    assert type(typed) is kind
    assert view.allows(typed)


def test_the_terminal_has_a_word_for_every_command_of_a_player():
    assert set(VERBS.values()) == COMMANDS - OF_THE_HOST


@pytest.mark.parametrize(
    "key", [*(("decision", x) for x in sorted(DECISIONS)), *(("choice", x) for x in get_args(Topic))]
)
def test_a_decision_has_a_question_a_default_among_its_items_and_a_method_of_bots(key):
    state, seat, _ = example(key)
    menu = menu_of(state, seat)
    assert menu.title
    assert AWAITED[state.waiting]
    assert default_command(state) in [item.command for item in menu.items if not item.refusal]
    assert getattr(Erratic, f"on_{state.waiting}") is not getattr(Bot, f"on_{state.waiting}")
