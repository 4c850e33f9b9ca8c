"""Builds and takes apart the ids of games, which begin with their tournament's id."""

import re

SINGLE = "single"
"""The format of a lone game, which is held as a tournament of one table."""


def game_id_of(tournament_id: str, round_: int = 1, table: int = 1, attempt: int = 1, rotation: int = 0) -> str:
    """Without a round and a table, the id of a lone game."""
    return f"{tournament_id}-{round_}-{table}" + f"-a{attempt}" * (attempt > 1) + f"-r{rotation}" * (rotation > 0)


def is_a_game_id(text: str) -> bool:
    return re.fullmatch(r"\w+(-[1-9]\d*){2}(-a\d+)?(-r\d+)?", text) is not None


def is_a_rotation(game_id: str) -> bool:
    """Whether it is a game of a duplicate table."""
    return game_id.rpartition("-")[2].startswith("r") and "-" in game_id


def event_of(game_or_event_id: str) -> str:
    return game_or_event_id.partition("-")[0]
