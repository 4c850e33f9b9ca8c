import pytest

from tests.simulator.counts import count


@pytest.mark.long
def test_the_traffic_of_each_copy_stays_level_as_the_cluster_grows():
    small, large = (count(copies, play_s=2, idle_s=2) for copies in (4, 12))
    for phase in ("play", "idle"):
        assert large[phase].calls.total() < 1.3 * small[phase].calls.total(), phase
    for phase in ("start", "play"):
        assert large[phase].entries.total() < 1.4 * small[phase].entries.total(), phase
    # In a small cluster more players share a call.
    assert large["start"].calls.total() < 1.7 * small["start"].calls.total()
    assert not large["idle"].calls["listen"]
