"""Prints a line for each of some seeded games, with a hash of all that happened in it."""

from hashlib import sha256
from importlib.resources import files

from rentier.records.codec import command_bytes, events_bytes
from rentier.rules import engine
from tests.rules.mixes import mixed_game
from tests.simulator.run import simulate
from tests.support.size import sized

EDITIONS = sorted(file.name.removesuffix(".toml") for file in (files("rentier.rules") / "editions").iterdir())


def lines():
    for edition in (*EDITIONS, None):
        for seed in range(sized(usual=4, full=10)):
            _, game = mixed_game(seed, edition)
            played = b"".join(command_bytes(*move) for move in game.moves) + events_bytes(game.events)
            yield f"{edition} {seed}: {sha256(played + repr((game.events, game.lapses)).encode()).hexdigest()}"
    for seed in range(1, sized(usual=7, full=21)):
        result = simulate(seed)
        yield f"the services under faults {seed}: {result.digest} {result}"


if __name__ == "__main__":
    print(engine.__file__, *lines(), sep="\n")
