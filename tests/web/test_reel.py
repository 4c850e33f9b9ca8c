import json

from rentier.audit.replay import Replay
from rentier.game.positions import position_message
from rentier.web.choices import choices_of
from rentier.web.reel import Reel
from tests.support.games import play, records_of

RECORDS = records_of(play(("trader", "random", "cautious"), seed=2, max_rounds=60))


def test_each_frame_is_the_position_that_a_client_is_sent():
    reel, replay, deeds = Reel(RECORDS[0]), Replay(RECORDS[0].opening), {}
    for record in RECORDS:
        reel.take(record)
        reel.take(record)
        replay.apply(record)
        frame, position = json.loads(reel.frames[-1]), position_message(replay.state)
        deeds |= frame.get("deeds", {})
        assert (frame["seq"], len(reel.frames)) == (record.seq, record.seq + 1)
        assert [(x["cash"], x["at"], x["worth"]) for x in frame["players"]] == [
            (x.cash, x.square, x.worth) for x in position.players
        ]
        assert {int(square): tuple(deed.values()) for square, deed in deeds.items() if deed} == {
            x.square: (x.owner, x.houses, x.hotel, x.mortgaged, x.rent) for x in position.deeds
        }


def test_each_choice_is_priced_at_what_the_rules_then_charge():
    reel, priced = Reel(RECORDS[0]), set()
    for record in RECORDS:
        kind = record.command.WhichOneof("kind")
        if kind in ("buy", "bail", "build", "mortgage", "redeem") and reel.state.waiting != "debt":
            wanted = (kind, getattr(getattr(record.command, kind), "square", None))
            [choice] = [
                x for x in choices_of(reel.state, record.seat)["commands"] if (x["kind"], x.get("square")) == wanted
            ]
            before = reel.state.players[record.seat].cash
            reel.take(record)
            assert choice["cash"] == reel.state.players[record.seat].cash - before
            priced.add(kind)
        reel.take(record)
    assert priced == {"buy", "bail", "build", "mortgage", "redeem"}
