import json

import pytest

from rentier.game.positions import position_message
from rentier.records.replay import Replay
from rentier.rules import load_edition
from rentier.v1.commands_pb2 import Command
from rentier.web.choices import choices_of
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
