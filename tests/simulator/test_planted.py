import pytest

from tests.simulator import planted
from tests.simulator.run import simulate


@pytest.mark.parametrize(
    ("bug", "check"),
    [
        (planted.acknowledging_before_the_append, "lost"),
        (planted.no_fencing, "forked"),
        (planted.no_check_of_command_ids, "repeats"),
        (planted.offsets_apart_from_rows, "projections"),
        (planted.rates_on_the_wall_clock, "rate"),
        *(
            pytest.param(bug, check, marks=pytest.mark.long)
            for bug, check in [
                (planted.deadlines_on_the_wall_clock, "ends"),
                (planted.charging_for_a_step_forward, "timeouts"),
                (planted.protest_time_on_the_wall_clock, "protests"),
                (planted.revocations_forgotten_by_the_wall_clock, "revoked"),
            ]
        ),
    ],
)
def test_a_planted_bug_is_caught_by_a_seed_that_repeats_it(bug, check):
    with bug():
        failures = (result for result in map(simulate, range(1, 101)) if check in dict(result.findings))
        assert (caught := next(failures, None)), "No seed catches it."
        assert simulate(caught.seed).digest == caught.digest
    assert str(caught).endswith(f"python -m tests.simulator --seed {caught.seed}")
    assert not simulate(caught.seed).findings
