import json

import pytest

from rentier.game.positions import position_message
from rentier.records.replay import Replay
from rentier.rules import load_edition
from rentier.web.choices import choices_of
from rentier.web.replay_frames import ReplayFrames
from tests.support.games import play, records_of

RECORDS = records_of(play(("trader", "random", "cautious"), seed=2, max_rounds=60))


@pytest.mark.parametrize(
    ("edition", "options", "shown"),
    [
        ("classic", {}, set()),
        ("classic", {"speed_die": True, "parking_pot": True, "no_rent_in_jail": True}, {"speed", "pot", "choice"}),
        ("junior", {"rent": "claimed"}, {"choice", "claims"}),
        ("millionaire", {}, {"fortunes"}),
    ],
)
def test_each_frame_is_the_position_that_a_client_is_sent(edition, options, shown):
    bots = ("trader", "random", "cautious")
    records = records_of(play(bots, seed=2, max_rounds=60, edition=load_edition(edition), **options))
    replay_frames, replay, deeds, keys = ReplayFrames(records[0]), Replay(records[0].opening), {}, set()
    for record in records:
        replay_frames.take(record)
        replay_frames.take(record)
        replay.apply(record)
        frame, position = json.loads(replay_frames.frames[-1]), position_message(replay.state)
        deeds |= frame.get("deeds", {})
        assert (frame["seq"], len(replay_frames.frames)) == (record.seq, record.seq + 1)
        assert [(x["cash"], x["at"], x["worth"]) for x in frame["players"]] == [
            (x.cash, x.square, x.worth) for x in position.players
        ]
        assert {int(square): tuple(deed.values()) for square, deed in deeds.items() if deed} == {
            x.square: (x.owner, x.houses, x.hotel, x.mortgaged, x.rent) for x in position.deeds
        }
        assert [(x.get("level", 0), x.get("kept", []), "lapped" in x) for x in frame["players"]] == [
            (x.level, x.kept, x.lapped) for x in position.players
        ]
        assert (frame.get("pot", 0), frame.get("fortunes", [])) == (position.pot, position.fortunes)
        assert frame.get("choice", {}).get("squares", []) == position.choice.squares
        assert [x["amount"] for x in frame.get("claims", [])] == [x.amount for x in position.claims]
        if "speed" in frame and record.command.HasField("roll") and "card" not in [x[0] for x in frame["lines"]]:
            assert (frame["dice"], frame["speed"]) == (position.dice, position.speed_die)
        keys |= frame.keys()
    assert shown <= keys


def test_each_choice_is_priced_at_what_the_rules_then_charge():
    replay_frames, priced = ReplayFrames(RECORDS[0]), set()
    for record in RECORDS:
        kind = record.command.WhichOneof("kind")
        if kind in ("buy", "bail", "build", "mortgage", "redeem") and replay_frames.state.waiting != "debt":
            wanted = (kind, getattr(getattr(record.command, kind), "square", None))
            [choice] = [
                x
                for x in choices_of(replay_frames.state, record.seat)["commands"]
                if (x["kind"], x.get("square")) == wanted
            ]
            before = replay_frames.state.players[record.seat].cash
            replay_frames.take(record)
            assert choice["cash"] == replay_frames.state.players[record.seat].cash - before
            priced.add(kind)
        replay_frames.take(record)
    assert priced == {"buy", "bail", "build", "mortgage", "redeem"}
