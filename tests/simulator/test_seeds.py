import os
import subprocess
import sys

import pytest

from tests.simulator.batch import Tally, results_of
from tests.simulator.faults import Fault
from tests.simulator.unloading import LOADED
from tests.support.size import sized


@pytest.mark.parametrize("seed", range(1, 9))
def test_nothing_is_found(seed):
    [result] = results_of([seed])
    assert not result.findings, str(result)
    assert result.faults


@pytest.mark.long
def test_nothing_is_found_in_a_batch_with_every_kind_of_fault():
    tally = Tally(results_of(range(9, sized(usual=51, full=101))))
    print(tally)
    assert not tally.failed, "\n".join(map(str, tally.failed))
    assert set(tally.faults) == set(Fault)
    assert tally.played[LOADED]


@pytest.mark.long
def test_a_seed_repeats_to_the_byte_alone_in_another_process():
    *_, among_others = results_of([2, 3, 4])
    environment = os.environ | {"PYTHONHASHSEED": "7"}
    command = [sys.executable, "-m", "tests.simulator", "--seed", "4"]
    alone = subprocess.run(command, env=environment, capture_output=True, text=True, check=True)
    assert alone.stdout.splitlines()[-2:] == [
        f"SHA-256 of the log and the trace: {among_others.digest}",
        "Seed 4 passes.",
    ]
