import asyncio
import json
from functools import partial

import pytest

from tests.support.command import answer, rentier
from tests.support.gateway import serving

PLAN = 'name = "Open"\nsheet = "s.csv"\nrounds = 1\nmanual = true\ncheck_in = true\nclock = "days"\n'
NAMES = ["=1+1", "007", "Ann"]


@pytest.mark.long
async def test_a_directors_day(tmp_path):
    (tmp_path / "t.toml").write_text(PLAN)
    (tmp_path / "s.csv").write_text("name,bot\n=1+1,buyer\n007,trader\nAnn,\n")
    do = partial(answer, "tournament", cwd=tmp_path)
    id_ = do("create", "t.toml", "--by", "Dee")["id"]
    async with serving(tmp_path / "rentier-data") as served:
        await asyncio.to_thread(the_day, do, id_, served.address, tmp_path)
    do("results", id_, "-o", "results.json")
    results = json.loads((tmp_path / "results.json").read_text())
    assert (results["final"], [line["name"] for line in results["standings"]]) == (True, NAMES[::-1])
    assert do("ratings")["ratings"][0]["name"] == "Ann"
    acts = [(each["act"], each["why"]) for each in do("acts", id_)["acts"]]
    assert ("correct", "misread") in acts


def the_day(do, id_, address, folder):
    as_ann = ("--server", address, "--token", do("reissue", id_, "Ann")["token"])
    assert do("check-in", id_, *as_ann)["changed"]
    do("schedule", id_, 1, "+1h")
    do("start", id_)
    [table] = do("seating", id_)["tables"]
    game = table["game"]
    do("add-time", game, "5m")
    do("rule", game, *NAMES, "--why", "out of time")
    protest = do("protest", game, 0, "--why", "I led", *as_ann)["seq"]
    assert "protest" in rentier("tournament", "start", id_, cwd=folder).refusal()
    assert [each["seq"] for each in do("status", id_, *as_ann)["protests"]] == [protest]
    do("correct", game, *NAMES[::-1], "--why", "misread")
    do("answer", id_, protest, "upheld", "--why", "she did")
    do("start", id_)
