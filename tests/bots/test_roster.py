import hashlib
import re
import sys

import pytest

from rentier.bots.roster import find_bot, load_roster
from rentier.errors import InputError

HEAD = "from rentier.bots import Bot\nclass Mine(Bot):\n"


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path[:])
    return tmp_path / "mine.py"


def test_a_registered_bot_is_listed_with_the_hash_of_its_file(path):
    path.write_text(HEAD + "    pass")
    listing = find_bot(load_roster([f"Mine={path}:Mine"]), " MINE ")
    assert (listing.kind.__name__, listing.is_house) == ("Mine", False)
    assert listing.code_hash == hashlib.sha256(path.read_bytes()).digest()


def test_a_bot_may_import_the_file_beside_it(path):
    path.with_name("mine_settings.py").write_text("RESERVE = 7")
    path.write_text(HEAD + "    from mine_settings import RESERVE")
    assert load_roster([f"mine={path}:Mine"])["mine"].kind.RESERVE == 7


@pytest.mark.parametrize(
    ("source", "why"),
    [
        (None, "cannot be read"),
        ("class (", "does not load: SyntaxError"),
        ("\nimport no_such_module", "does not load: ModuleNotFoundError at line 2"),
        ("raise SystemExit", "does not load: SystemExit"),
        ("", "has no class Mine"),
        ("class Mine: pass", "has no class Mine that extends"),
        (HEAD + "    def on_auktion(self, view): pass", "did you mean on_auction?"),
        (HEAD + "    def __init__(self, depth): pass", "cannot be made: TypeError"),
    ],
)
def test_a_file_that_holds_no_usable_bot_is_refused(path, source, why):
    if source is not None:
        path.write_text(source)
    with pytest.raises(InputError, match=re.escape(why)):
        load_roster([f"mine={path}:Mine"])


@pytest.mark.parametrize("registration", ["mine", "mine=bot.py", "bot.py:Mine", "=bot.py:Mine"])
def test_a_malformed_registration_is_shown_the_form(registration):
    with pytest.raises(InputError, match=r"NAME=FILE\.py:CLASS"):
        load_roster([registration])


def test_a_house_bot_cannot_be_replaced(path):
    with pytest.raises(InputError, match="already a bot called buyer"):
        load_roster([f"Buyer={path}:Mine"])


@pytest.mark.parametrize(("name", "hint"), [("tradr", "did you mean trader"), ("x", "random, buyer, cautious, trader")])
def test_an_unknown_bot_gets_a_hint(name, hint):
    with pytest.raises(InputError, match=hint):
        find_bot(load_roster(), name)
