"""A made-up mechanic is played, offered, told and explained by code that has never heard of it."""

import json
import sys
from dataclasses import dataclass

import pytest

from rentier.client.seat import PlayerSeat
from rentier.records.codec import read_command
from rentier.reports.explain.explainer import Explainer
from rentier.reports.story.menu import menu_of
from rentier.rules import BANK, Bid, Choose, Decline, Event, Resign, Roll, ScriptedChance, engine, mechanics
from rentier.rules.assembly import assemble
from rentier.rules.commands import Accept, Play
from rentier.rules.debt import pay
from rentier.rules.defaults import default_command
from rentier.rules.evolve import emit
from rentier.rules.legal import legal_actions
from rentier.rules.rulebook import MechanicDecision
from rentier.rules.steps import Step
from rentier.rules.wording import Menu, MenuItem
from rentier.tools.terminal.dialogue import Dialogue
from rentier.v1.commands_pb2 import Command
from rentier.v1.play_pb2 import GameUpdate, Prompt
from rentier.web.choices import choices_of
from rentier.web.json_messages import encoded, message_of
from rentier.web.replay_frames import ReplayFrames
from tests.fairplay.tables import ANN, Table
from tests.rules.mixes import mixed_game
from tests.support.games import play, records_of

FARES = {20: 15, 39: 40}


@dataclass(frozen=True)
class Boarding(Step):
    seat: int


@dataclass
class Ferried(Event):
    seat: int
    square: int


def install_ferry(book):
    """Whoever lands anywhere may pay to cross to another square."""

    def cross(state, seat, command, chance):
        state.take(Boarding)
        pay(state, seat, BANK, FARES[command.square], "fare")
        emit(state, Ferried(seat, command.square))

    def menu(state, seat):
        items = [
            MenuItem(Choose(at), f"Cross to {state.board.squares[at].name}", cash=-fare, square=at, notes=["one way"])
            for at, fare in FARES.items()
        ]
        return Menu("Take the ferry?", "It sails at once.", [*items, MenuItem(Decline(), "Stay ashore", usual=True)])

    def explain(state, event, usual):
        return ("the ferry", 99) if isinstance(event, Ferried) or getattr(event, "reason", "") == "fare" else usual

    book.land = lambda state, seat, square, chance: state.pending.append(Boarding(seat))
    book.steps[Boarding] = lambda state, step, chance: ("ferry", step.seat)
    book.answer("ferry", Choose, None, cross)
    book.answer("ferry", Decline, None, lambda state, seat, command, chance: state.take(Boarding))
    book.candidates[Choose] = lambda state, seat: map(Choose, FARES)
    book.apply[Ferried] = lambda state, event: setattr(state.players[event.seat], "at", event.square)
    book.decisions["ferry"] = MechanicDecision("to take the ferry or stay", menu, lambda state: Decline())
    book.wording.events[Ferried] = "move", lambda names, x: f"{names.who(x.seat)} crossed to {names.place(x.square)}"
    book.wording.reasons["fare"] = "for the ferry"
    book.wording.usage.append("choose NAME, to take the ferry")
    book.wording.tags.append(lambda state, seat: "seasick")
    book.wording.explanations.append(explain)


@pytest.fixture
def dialogue(monkeypatch):
    """Ann's terminal, at the ferry's decision. It keeps what it sends in `sent`."""
    monkeypatch.setitem(mechanics.MECHANICS, "ferry", install_ferry)
    entries, sent = Table(names=["ann", "bob"]).entries, []
    update = GameUpdate(game_id="g", seat=ANN, entries=entries, next_seq=len(entries))
    dialogue = Dialogue(PlayerSeat(update, sent.append))
    dialogue.seat.take_update(update)
    state = dialogue.seat.mirror.state
    state.rules = assemble(("ferry",))
    engine.decide(state, ANN, Roll(), ScriptedChance([(1, 2)]))
    dialogue.seat.take_prompt(Prompt(id=7, command_id="x"))
    dialogue.sent = sent
    return dialogue


@pytest.mark.parametrize(
    ("typed", "command"), [("2", Choose(39)), ("choose free", Choose(20)), ("3", Decline()), ("decline", Decline())]
)
def test_the_terminal_offers_a_made_up_decision(dialogue, capsys, typed, command):
    dialogue.show_news()
    assert [line.strip() for line in capsys.readouterr().out.strip().splitlines()] == [
        "Take the ferry? It sails at once.",
        'You have 1500 in cash (seasick). In 0 seconds, "Stay ashore" is played for you.',
        "1  Cross to Free Parking for 15 (one way)",
        "2  Cross to Boardwalk for 40 (one way)",
        "3  Stay ashore",
        "or: board, players, help",
    ]
    dialogue.hear("help")
    assert "choose NAME, to take the ferry" in capsys.readouterr().out
    dialogue.hear(typed)
    assert [(read_command(action.command), action.prompt_id) for action in dialogue.sent] == [(command, 7)]


def test_the_web_service_offers_a_made_up_decision(dialogue):
    choices = json.loads(encoded(choices_of(dialogue.seat.mirror.state, ANN)))
    assert (choices["title"], choices["text"]) == ("Take the ferry?", "It sails at once.")
    assert [
        (read_command(message_of(Command, x["command"])), x["short"], x["cash"], x["square"], x["usual"])
        for x in choices["items"]
    ] == [
        (Choose(20), "Cross to Free Parking", -15, 20, False),
        (Choose(39), "Cross to Boardwalk", -40, 39, False),
        (Decline(), "Stay ashore", 0, None, True),
    ]


def test_a_made_up_game_event_and_payment_are_explained(dialogue):
    state = dialogue.seat.mirror.state
    grounds = Explainer(state)
    events = engine.decide(state, ANN, Choose(39), ScriptedChance())
    assert [str(grounds.of(2, event)) for event in events] == [
        "ann paid the bank 40: the ferry (R99)",
        "ann crossed to Boardwalk: the ferry (R99)",
    ]
    assert dialogue.seat.mirror.narrator.tell(events[0]) == "ann paid the bank 40 for the ferry"


def offers_what_is_legal(state):
    """Accepting is offered by the offer's number, and of two like cards only one is."""
    for seat in state.seats_from(0):
        items = [item for item in menu_of(state, seat).items if not item.refusal]
        legal = legal_actions(state, seat).commands
        assert len({item.label for item in items}) == len(items)
        assert {type(item.command) for item in items} == set(map(type, legal)) - {Bid, Resign}
        assert {x for x in legal if not isinstance(x, Bid | Resign | Accept | Play)} <= {x.command for x in items}
        assert seat != state.actor or default_command(state) in [item.command for item in items]


@pytest.mark.parametrize("seed", range(3))
def test_under_any_mix_of_mechanics_a_menu_has_what_is_legal(seed):
    mixed_game(seed, watch=offers_what_is_legal)


def test_a_classic_game_is_played_offered_and_explained_with_no_code_of_a_mechanic():
    entered = set()
    sys.setprofile(lambda frame, event, argument: entered.add(frame.f_code.co_filename))
    try:
        records = records_of(play(["random"] * 2, max_rounds=4))
        frames = ReplayFrames(records[0])
        for record in records:
            frames.take(record)
            choices_of(frames.state, 0)
    finally:
        sys.setprofile(None)
    assert {name.rpartition("/")[2] for name in entered if "/rules/mechanics/" in name} <= {"__init__.py"}
