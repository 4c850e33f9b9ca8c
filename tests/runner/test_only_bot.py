import sys

import pytest

from rentier.bots.roster import load_only_bot
from rentier.errors import InputError


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))

    def load(text):
        (tmp_path / "bot.py").write_text(f"from rentier.bots import Bot, Trader\n{text}")
        return load_only_bot(tmp_path / "bot.py").__name__

    return load


def test_a_files_one_bot_is_found_among_its_bases_and_its_aliases(load):
    assert load("class Base(Trader): ...\nclass Mine(Base): ...\nOther = Mine") == "Mine"


@pytest.mark.parametrize(("text", "cause"), [("", "no class"), ("class A(Bot): ...\nclass B(Bot): ...", "A, B")])
def test_a_file_with_no_bot_or_with_several_is_refused(load, text, cause):
    with pytest.raises(InputError, match=cause):
        load(text)
