"""A trained policy at a real server's table."""

import pytest

from rentier.env import Encoding, PolicyBot
from rentier.env.decisions import decision_rows
from tests.client.test_bots import played


@pytest.mark.long
@pytest.mark.parametrize("edition", ["classic", "city"])
def test_a_remote_policy_is_shown_what_the_log_gives(host, edition):
    calls, encoding = [], Encoding(edition, 3)

    class Noting(PolicyBot):
        players = 3

        def act(self, observation, mask, view):
            assert (encoding.observation(view) == observation).all()
            legal = mask.nonzero()[0]
            calls.append((observation.tolist(), legal.tolist(), legal[len(calls) % len(legal) * (len(calls) % 2)]))
            return calls[-1][-1]

    result, records = played(
        host, Noting, edition=edition, rules="arena", bots=["cautious", "trader"], max_rounds=8, seed="3"
    )
    rows = [row for row in decision_rows(records) if row["seat"] == result.seat]
    assert (result.defaults, len(rows) > 16) == (0, True)
    assert [(row["observation"].tolist(), row["legal_actions"].tolist()) for row in rows] == [x[:2] for x in calls]
    assert all(row["exact"] for row in rows)
