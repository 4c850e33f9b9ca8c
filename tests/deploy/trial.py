from tests.support.command import answer
from tests.support.ladder import bot_file


def assert_a_submission_passes_its_trial(gateway, keys, folder):
    """It then calls the ladder off, so that its matches keep no core busy."""
    (folder / "bot.py").write_bytes(bot_file())
    server = ("--server", gateway)
    ladder = answer("ladder", "create", "--name", "Class", "--option", "max_rounds=3", *server, env=keys)
    assert answer("submit", folder / "bot.py", "--code", ladder["code"], "--name", "Ann", *server)["accepted"]
    answer("ladder", "cancel", ladder["id"], "--why", "It has been tried.", *server, env=keys)
