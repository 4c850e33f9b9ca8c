import json

import pytest

from rentier.game.positions import position_message
from rentier.records.codec import read_command
from rentier.records.replay import Replay
from rentier.rules import load_edition
from rentier.rules.engine import check
from rentier.v1.commands_pb2 import Command
from rentier.web.choices import choices_of
from rentier.web.json_messages import message_of
from rentier.web.replay_frames import ReplayFrames
from tests.support.games import play, records_of

RECORDS = records_of(play(("trader", "random", "cautious"), seed=2, max_rounds=60))


@pytest.mark.parametrize(
    ("edition", "options", "shown"),
    [
        ("classic", {}, set()),
        ("classic", {"speed_die": True, "parking_pot": True, "no_rent_in_jail": True}, {"speed", "pot", "choosable"}),
        ("junior", {"rent": "claimed"}, {"choosable", "claims"}),
        ("millionaire", {}, {"fortunes"}),
    ],
)
def test_each_frame_is_the_position_that_a_client_is_sent(edition, options, shown):
    bots = ("trader", "random", "cautious")
    records = records_of(play(bots, seed=2, max_rounds=60, edition=load_edition(edition), **options))
    frames, replay, deeds, keys = ReplayFrames(records[0]), Replay(records[0].opening), {}, set()
    for record in records:
        frames.take(record)
        frames.take(record)
        replay.apply(record)
        frame, position = json.loads(frames.frames[-1]), position_message(replay.state)
        deeds |= frame.get("deeds", {})
        assert (frame["seq"], len(frames.frames)) == (record.seq, record.seq + 1)
        assert [(x["cash"], x["at"], x["worth"]) for x in frame["players"]] == [
            (x.cash, x.square, x.worth) for x in position.players
        ]
        assert {int(square): tuple(deed.values()) for square, deed in deeds.items() if deed} == {
            x.square: (x.owner, x.houses, x.hotel, x.mortgaged, x.rent) for x in position.deeds
        }
        assert [x.get("kept", []) for x in frame["players"]] == [x.kept for x in position.players]
        for drawn, player in zip(frame["players"], position.players, strict=True):
            is_on_first_lap = "speed_die" in options and not (player.lapped or player.out or "outcome" in frame)
            assert drawn.get("tags", []) == ["first lap"] * is_on_first_lap + [f"level {player.level}"] * bool(
                player.level
            )
        assert (frame.get("pot", 0), frame.get("fortunes", [])) == (position.pot, position.fortunes)
        assert sorted(frame.get("choosable", [])) == sorted(position.choice.squares)
        assert [x["amount"] for x in frame.get("claims", [])] == [x.amount for x in position.claims]
        if "speed" in frame and record.command.HasField("roll") and "card" not in [x[0] for x in frame["lines"]]:
            assert (frame["dice"], frame["speed"]) == (position.dice, position.speed_die)
        keys |= frame.keys()
    assert shown <= keys


@pytest.mark.parametrize(
    ("edition", "shown"),
    [("empire", {"swap"}), ("passport", {"swap"}), ("rivals", set()), ("city", {"unit", "blocks"})],
)
def test_frames_follow_the_pieces_and_the_rents_that_go_by_them(edition, shown):
    records = records_of(play(("trader", "random", "random"), seed=2, max_rounds=15, edition=load_edition(edition)))
    frames, replay, deeds, pieces, keys = ReplayFrames(records[0]), Replay(records[0].opening), {}, {}, set()
    for record in records:
        frames.take(record)
        replay.apply(record)
        frame, position = json.loads(frames.frames[-1]), position_message(replay.state)
        assert frame.get("pieces") != pieces
        deeds, pieces, keys = deeds | frame.get("deeds", {}), frame.get("pieces", pieces), keys | frame.keys()
        assert {int(square): deed["rent"] for square, deed in deeds.items() if deed} == {
            x.square: x.rent for x in position.deeds
        }
        assert pieces.get("towers", [[]] * 3) == [
            [x.piece or x.square for x in each.tower] for each in position.players
        ]
        assert [bool(x) for x in pieces.get("sides", [None] * 3)] == [bool(x.side) for x in position.players]
        assert {int(square): x["pieces"] for square, x in pieces.get("districts", {}).items()} == {
            x.square: x.pieces for x in position.districts
        }
        assert (pieces.get("stock", []), frame.get("blocks", 0)) == (position.stock, position.blocks)
        assert frame.get("swap", False) >= (frame["waiting"] == "swap")
        assert not ("unit" in frame and "dice" in frame)
    assert keys & {"swap", "unit", "blocks"} == shown


@pytest.mark.parametrize("edition", ["classic", "empire", "rivals", "city"])
def test_each_choice_can_be_sent_back_as_it_is(edition):
    records = records_of(play(["random"] * 3, seed=2, max_rounds=5, edition=load_edition(edition)))
    replay = Replay(records[0].opening)
    for record in records[:-1]:
        replay.apply(record)
        seat = max(0, replay.state.actor)
        for item in json.loads(json.dumps(choices_of(replay.state, seat)))["items"]:
            command = read_command(message_of(Command, item["command"]))
            assert str(check(replay.state, seat, command) or "") == item["refusal"]


def test_each_choice_is_priced_at_what_the_rules_then_charge():
    frames, priced = ReplayFrames(RECORDS[0]), set()
    for record in RECORDS:
        kind = record.command.WhichOneof("kind")
        if kind in ("buy", "bail", "build", "mortgage", "redeem") and frames.state.waiting != "debt":
            items = choices_of(frames.state, record.seat)["items"]
            [choice] = [item for item in items if Command(**item["command"]) == record.command]
            before = frames.state.players[record.seat].cash
            frames.take(record)
            assert choice["cash"] == frames.state.players[record.seat].cash - before
            priced.add(kind)
        frames.take(record)
    assert priced == {"buy", "bail", "build", "mortgage", "redeem"}
