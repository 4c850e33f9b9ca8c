"""`rentier bot` and `rentier play`, as a user runs them."""

import os
import re
import signal
import subprocess

import pytest

from rentier.v1.lobby_pb2 import CreateTournamentRequest
from tests.client.hosts import PATIENT, lapses_in
from tests.support.command import ROOT, answer, rentier, start

pytestmark = pytest.mark.long  # these start processes

ONES = "1\n" * 500


def test_a_bot_from_a_file_makes_and_plays_its_games(host):
    env = {"RENTIER_SERVER": host.address, "RENTIER_TOKEN": host.token("ann")}
    options = ("--against", "buyer,trader", "--games", 5, "--max-rounds", 2, "--clock", "days")
    games = answer("bot", f"{ROOT}/examples/my_bot.py:MyBot", *options, env=env)["games"]
    assert len({game["id"] for game in games}) == 5
    for game in games:
        assert game["ranking"][game["place"] - 1] == game["name"] == "ann"
        assert not lapses_in(host.audited(game["id"]))


def test_a_bot_that_registered_and_was_killed_comes_back_to_its_seat(host, tmp_path):
    (tmp_path / "frail.py").write_text(
        "import os\nfrom rentier.bots import Buyer\n\n"
        "class Frail(Buyer):\n    def on_roll(self, view):\n        if view.round == 2:\n"
        "            os.kill(os.getpid(), 9)\n"
    )
    setup = {"bots": ["buyer"] * 3, "max_rounds": 3, "clock": PATIENT}
    code = host.call(CreateTournamentRequest(request_id="cup", setup=setup, rounds=2, seats=4)).code
    options = ("--server", host.address, "--code", code, "--name", "Zoë")
    assert rentier("bot", "frail.py:Frail", *options, cwd=tmp_path).status == -signal.SIGKILL
    assert rentier("bot", "buyer", *options, "--data", "elsewhere", cwd=tmp_path).refusal()
    report = answer("bot", "buyer", *options, cwd=tmp_path)
    assert [game["defaults"] for game in report["games"]] == [0, 0]
    assert "Zoë" in [line["name"] for line in report["standings"]]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("tradr", "did you mean trader?"),
        ("mine.py", "FILE.py:CLASS"),
        ("buyer", "RENTIER_TOKEN"),
        ("buyer --games 2", "needs --against"),
        ("buyer --against buyer --join abc", "make a new game"),
        ("buyer --token t --server nowhere", "HOST:PORT"),
    ],
)
def test_a_wrong_call_is_refused_in_one_sentence(arguments, said):
    assert said in rentier("bot", *arguments.split()).refusal()


def test_a_person_leaves_a_game_with_no_server_and_finishes_it_later(tmp_path):
    call = ("play", "--data", tmp_path, "--name", "ann")
    first = rentier(*call, "--max-rounds", 3, "--seed", 1, input="1\n1\n")
    assert (first.status, first.err) == (0, "")
    assert "The same command brings you back." in first.out
    [game] = answer(*call, input=ONES)["games"]
    assert f"Game {game['id']}: you are ann" in first.out
    assert (len(game["ranking"]), game["defaults"]) == (4, 0)


def test_a_person_looks_around_mistypes_trades_and_resigns(host):
    script = {
        "help": "sell-group, mortgage or redeem",
        "bord": "did you mean board?",
        "board": "Boardwalk",
        "deed boardwalk": "50, 200, 600, 1400, 1700 and 2000",
        "deed avenue": "type more of the name",
        "deed balitc": "did you mean Baltic Avenue?",
        "99": "Type 1.",
        "buy": "You cannot buy",
        "bid lots": "Say how much",
        "time": '"Throw the dice" is played for you',
        "": "threw",
        "1": "eve paid the bank 120 for Connecticut Avenue",
        "players": "eve (you) has",
        "offer": "WHAT YOU GIVE",
        "offer tra connect for 1": "You would get 1 in cash.",
        "yes": "trader accepted",
        "resign": "for good?",
        "no": "Nothing is done.",
        "RESIGN": "for good?",
        "y": "eve resigned",
    }
    token, table = host.token("eve"), host.table(bots=["trader"], seed="2")
    options = ("--server", host.address, "--token", token, "--join", table.game_id)
    run = rentier("play", *options, input="".join(f"{line}\n" for line in script))
    assert (run.status, run.err) == (0, "")
    for reply, expected in zip(re.split("^> ", run.out, flags=re.M)[1:], script.values(), strict=True):
        assert expected in reply
    assert "eve came 2nd of 2; trader won." in run.out


def test_at_a_terminal_a_rivals_name_is_no_markup_and_ctrl_c_leaves_quietly(host):
    table = host.table(outside=2, bots=[])
    host.connect().register(table.code, "[red]x[/red]")
    keys, terminal = os.openpty()
    options = ("--server", host.address, "--token", host.token(), "--join", table.game_id)
    with start("play", *options, stdin=terminal, stdout=terminal, stderr=subprocess.PIPE) as person:
        screen = b""
        for awaited, typed in ((b"> ", b"board\n"), (b"The bank has", b"")):
            while awaited not in screen:
                screen += os.read(keys, 4096)
            os.write(keys, typed)
        person.send_signal(signal.SIGINT)
        while b"brings you back" not in screen:
            screen += os.read(keys, 4096)
        assert (person.wait(), person.stderr.read()) == (130, "")
    os.close(keys)
    os.close(terminal)
    assert b"against [red]x[/red]" in screen
    assert b"\x1b[31m" not in screen
