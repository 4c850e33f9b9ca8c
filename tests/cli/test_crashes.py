import signal
import subprocess
import time
from pathlib import Path
from random import Random

import pytest

from tests.support.command import answer, start, write_sheet
from tests.support.size import sized


@pytest.mark.long
def test_a_tournament_that_is_killed_or_interrupted_gives_the_same_result(hosted):
    openings = []
    for round_, how in ((1, signal.SIGKILL), (1, signal.SIGINT), (2, signal.SIGKILL)):
        with start(*hosted.call, "--data", "killed") as host:
            openings.append(host.stderr.readline().split()[0])
            next((line for line in host.stderr if line >= f"Round {round_}"), None)
            host.send_signal(how)
            assert "Traceback" not in host.communicate()[1]
    assert openings[:2] == ["Hosting", "Resuming"]
    assert answer(*hosted.call, "--data", "killed") == hosted.result
    assert answer("audit", "--all", "--data", "killed")["ok"]


@pytest.mark.long
@pytest.mark.parametrize("rules", ["arena", "classic"])
def test_kills_at_random_moments_change_nothing(rules):
    call = ["tournament", "run", write_sheet(Path("sheet.csv"), 18), "--seed", 3, "--rules", rules]
    undisturbed, luck, kills = answer(*call), Random(1), 0
    for attempt in range(attempts := sized(usual=2, full=4)):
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
    assert kills > attempts
    assert answer("audit", "--all", *data)["ok"]
