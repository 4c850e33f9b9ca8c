from dataclasses import fields, is_dataclass

import pytest

from rentier import rules
from rentier.records import codec
from rentier.records.mapping import UnreadableError
from rentier.rules import commands as c
from rentier.rules import events as ev
from rentier.rules.presets import PRESETS
from rentier.v1 import commands_pb2, edition_pb2, events_pb2
from rentier.v1.game_pb2 import GameRecord
from tests.support.games import play

BUNDLE = c.Bundle([1, 39], 2, 10**12)
EXAMPLES = {
    "square": 0,
    "amount": 10**12,
    "dice": (1, 6, 100),
    "card": "chest:free",
    "give": BUNDLE,
    "get": c.Bundle(),
    "answers": (c.Answer(0, 0), c.Answer(1)),
    "bidders": (ev.Bidder(0, 1, 5),),
    "ranking": (1, 0),
    "worth": (5, 0),
    "lot": "hotel",
    "purpose": "rent",
    "cause": "doubles",
    "reason": "jail_fine",
    "piece": "office",
    "side": "monopolist",
    "sealed": True,
    "resigned": True,
    "houses": -4,
    "creditor": ev.BANK,
}


def example(kind):
    values = EXAMPLES | {ev.GameEnded: {"reason": "max_rounds"}, ev.TopLost: {"cause": "debt"}}.get(kind, {})
    return kind(**{field.name: values.get(field.name, place + 1) for place, field in enumerate(fields(kind))})


def test_every_command_and_event_of_the_rules_can_be_stored():
    public = [kind for name in rules.__all__ if is_dataclass(kind := getattr(rules, name))]
    assert {kind for kind in public if issubclass(kind, ev.Event)} == set(codec.EVENTS.values())
    assert {kind for kind in public if issubclass(kind, c.Command)} == {c.Command, *codec.COMMANDS.values()}
    assert set(codec.EVENTS) == set(events_pb2.Event.DESCRIPTOR.fields_by_name)
    assert set(codec.COMMANDS) == set(commands_pb2.Command.DESCRIPTOR.fields_by_name)


@pytest.mark.parametrize("kind", codec.COMMANDS.values())
def test_a_command_comes_back_as_it_was(kind):
    record = GameRecord.FromString(codec.command_bytes(c.HOST, example(kind)))
    assert (record.seat, codec.read_command(record.command)) == (c.HOST, example(kind))


@pytest.mark.parametrize("kind", codec.EVENTS.values())
def test_an_event_comes_back_as_it_was(kind):
    [stored] = GameRecord.FromString(codec.events_bytes([example(kind)])).events
    assert codec.read_event(stored) == example(kind)


def test_no_square_differs_from_square_zero():
    events = [ev.Paid(0, 1, 5, "card"), ev.Paid(0, 1, 5, "card", 0)]
    assert list(map(codec.read_event, GameRecord.FromString(codec.events_bytes(events)).events)) == events


@pytest.mark.parametrize("name", ["classic", "junior", "millionaire", "empire", "passport", "rivals", "city"])
def test_an_edition_comes_back(name):
    assert codec.read_edition(codec.edition_message(rules.load_edition(name))) == rules.load_edition(name)


def test_every_option_comes_back():
    assert {field.name for field in fields(rules.Options)} == set(edition_pb2.Options.DESCRIPTOR.fields_by_name)
    switches = {field.name: not field.default for field in fields(rules.Options) if type(field.default) is bool}
    for options in (*map(rules.preset, PRESETS), rules.preset(snake_eyes=7, **switches)):
        assert codec.read_options(codec.options_message(options)) == options


def test_rent_on_landing_is_stored_as_nothing_as_in_the_oldest_logs():
    stored = [codec.options_message(rules.preset(name)).rent for name in ("classic", "strict")]
    assert stored == [edition_pb2.RENT_STYLE_UNSPECIFIED, edition_pb2.RENT_STYLE_CLAIMED]


@pytest.mark.parametrize(("edition", "name"), [("classic", "classic"), ("millionaire", "strict"), ("junior", "arena")])
def test_records_put_together_from_pieces_are_what_protobuf_would_write(edition, name):
    for entry in play(("random", "trader", "random"), name, edition=rules.load_edition(edition), max_rounds=20):
        assert GameRecord.FromString(entry).SerializeToString() == entry


def test_what_is_unknown_is_refused_and_not_skipped():
    with pytest.raises(UnreadableError, match="unknown kind"):
        codec.read_event(events_pb2.Event.FromString(b"\xa2\x06\x00"))
    with pytest.raises(UnreadableError, match="unknown value 99"):
        codec.read_event(events_pb2.Event(paid={"reason": 99}))
