import pytest

from rentier.tools.scenario.file import read_scenario
from rentier.tools.scenario.play import play_scenario


@pytest.fixture
def play(tmp_path):
    """Saves a text, or bytes, as a scenario file and plays it."""

    def play(content):
        path = tmp_path / "case.toml"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return play_scenario(read_scenario(path))

    return play
