import signal
import subprocess
import time
from pathlib import Path
from random import Random

import pytest

from tests.support.command import answer, start, write_sheet


def test_a_tournament_killed_in_each_round_gives_the_same_result(hosted):
    for round_, how in ((1, signal.SIGKILL), (1, signal.SIGINT), (2, signal.SIGKILL)):
        with start(*hosted.call, "--data", "killed") as host:
            assert any(line.startswith(f"Round {round_}") for line in host.stderr)
            host.send_signal(how)
            assert "Traceback" not in host.communicate()[1]
    assert answer(*hosted.call, "--data", "killed") == hosted.result
    assert answer("audit", "--all", "--data", "killed")["ok"]


@pytest.mark.long
@pytest.mark.parametrize("rules", ["arena", "classic"])
def test_kills_at_random_moments_change_nothing(rules):
    call = ["tournament", "run", write_sheet(Path("sheet.csv"), 18), "--seed", 3, "--rules", rules]
    undisturbed, luck, kills = answer(*call), Random(1), 0
    for attempt in range(4):
        data = ["--data", f"killed-{attempt}"]
        for _ in range(12):
            with start(*call, *data) as host:
                # Timed from the folder's first appearance, a kill can also land while the log is being made.
                while host.poll() is None and not Path(data[1]).exists():
                    time.sleep(0.001)
                fresh = not Path(data[1], "projections.sqlite").exists()
                try:
                    assert host.wait(luck.uniform(0, 0.05) if fresh else luck.uniform(0.5, 2)) == 0, host.stderr.read()
                    break
                except subprocess.TimeoutExpired:
                    host.kill()
                    kills += 1
        assert answer(*call, *data) == undisturbed
    print(f"{kills} kills under the {rules} rules")
    assert kills >= 8
    assert answer("audit", "--all", *data)["ok"]
