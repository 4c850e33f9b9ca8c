import shutil
from dataclasses import dataclass
from pathlib import Path

import pytest

from tests.support.command import answer, write_sheet


@dataclass
class Hosted:
    data: Path
    call: list
    result: dict

    @property
    def game(self):
        return self.result["tables"][0]["game"]


@pytest.fixture(scope="session")
def _hosted(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hosted")
    call = ["tournament", "run", write_sheet(folder / "sheet.csv", 11), "--rounds", 2, "--seed", 7]
    return Hosted(folder / "data", call, answer(*call, "--data", folder / "data"))


@pytest.fixture
def hosted(_hosted, tmp_path):
    """A finished tournament, in the default data folder of the test's own working folder."""
    return Hosted(Path(shutil.copytree(_hosted.data, tmp_path / "rentier-data")), _hosted.call, _hosted.result)


@pytest.fixture(autouse=True)
def _work_in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
