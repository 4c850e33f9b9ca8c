"""Nothing that an agent is shown differs with a rival's sealed bid, or with the luck to come."""

from copy import deepcopy
from itertools import islice

import pytest

from rentier.bots import Bot
from rentier.env import OneSeatEnv, env
from rentier.rules import Bid, BidPlaced
from rentier.rules.chance import RandomChance
from tests.env.playing import MECHANICS, decisions, play, play_until, quick_only


def shown(environment):
    seen = [environment.observe(agent) for agent in environment.agents]
    arrays = [(each["observation"].tobytes(), each["action_mask"].tobytes()) for each in seen]
    return arrays, environment.agent_selection, environment.last(observe=False), environment.render()


@pytest.mark.parametrize("edition", quick_only("classic", ["classic", "millionaire", "empire", "passport", "city"]))
def test_a_sealed_answer_shows_to_nobody(edition):
    environment = env(edition=edition, render_mode="ansi")
    environment.reset(seed=3)
    play_until(environment, "auction")
    for _ in range(len(environment.game.awaited) - 1):
        twins = {answer: deepcopy(environment) for answer in ("pass", "bid least", "bid most")}
        for answer, twin in twins.items():
            play(twin, answer)
        assert shown(twins["pass"]) == shown(twins["bid least"]) == shown(twins["bid most"])
        assert len({repr(twin.game.history) for twin in twins.values()}) == 3
        environment = twins["bid most"]


def test_an_open_bid_does_show():
    environment = env(rules="classic")
    environment.reset(seed=3)
    play_until(environment, "auction")
    twin = deepcopy(environment)
    play(environment, "bid least")
    play(twin, "bid 50%")
    assert shown(environment) != shown(twin)


def test_a_bots_sealed_bid_does_not_show():
    def at_the_auction(seat, amount):
        class Bidder(Bot):
            def on_auction(self, view):
                return Bid(amount)

        environment = OneSeatEnv([Bidder, Bidder], seat=seat)
        observation, info = environment.reset(seed=2)
        while environment.game.waiting != "auction":
            observation, _, _, _, info = environment.step(info["action_mask"].argmin())  # plays the default
        bids.update(event.amount for event in environment.game.history if isinstance(event, BidPlaced))
        return observation.tobytes(), info["action_mask"].tobytes()

    bids = set()
    assert [at_the_auction(seat, 1) for seat in range(3)] == [at_the_auction(seat, 400) for seat in range(3)]
    assert bids == {1, 400}


@pytest.mark.parametrize("edition", quick_only("classic", MECHANICS))
def test_the_luck_to_come_does_not_show(edition):
    environment, differed = env(edition=edition), False
    for _ in islice(decisions(environment, 1), 0, 100, 7):
        twin = deepcopy(environment)
        twin.game._chance = RandomChance("other luck")
        assert shown(twin) == shown(environment)
        assert (twin.encoding.mask(twin.episode.views[twin.episode.seat]) == environment.last()[0]["action_mask"]).all()
        if environment.game.waiting == "roll":
            same = deepcopy(environment)
            play(same, "roll")
            play(twin, "roll")
            differed |= shown(twin) != shown(same)
    assert differed


def test_the_luck_to_come_does_not_show_to_one_seat():
    environment = OneSeatEnv([Bot], seat=0)
    environment.reset(seed=1)
    while environment.game.waiting != "buy":
        environment.step(environment.action_masks().argmin())  # plays the default
    twins = [deepcopy(environment) for _ in range(4)]
    for luck, twin in enumerate(twins):
        twin.game._chance = RandomChance(luck)

    def outcomes(name):
        steps = [twin.step(environment.encoding.actions.index(name)) for twin in twins]
        return {(observation.tobytes(), info["action_mask"].tobytes()) for observation, _, _, _, info in steps}

    assert len(outcomes("buy")) == 1
    outcomes("end")
    assert len(outcomes("roll")) > 1
