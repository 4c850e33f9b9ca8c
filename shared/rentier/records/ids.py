"""Builds and takes apart the ids of games, which begin with their tournament's id."""

import re

SINGLE = "single"
"""The format of a lone game, which is held as a tournament of one table."""

LADDER = "ladder"
"""What a ladder's id begins with. Eight letters follow, so it is longer than any tournament's."""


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


def is_a_ladder(event_id: str) -> bool:
    return re.fullmatch(LADDER + "[a-z2-7]{8}", event_id) is not None


def match_id_of(ladder_id: str, number: int) -> str:
    """The id of the tournament that a ladder's match is played as."""
    return f"{ladder_id}_{number}"


def ladder_of(game_or_match_id: str) -> str:
    """Empty if it is not a ladder's match, or a game of one."""
    ladder_id, _, number = event_of(game_or_match_id).partition("_")
    return ladder_id if is_a_ladder(ladder_id) and number.isascii() and number.isdigit() else ""


def contest_of(game_id: str) -> str:
    """Its ladder, or else its tournament."""
    return ladder_of(game_id) or event_of(game_id)


def match_number_of(game_or_match_id: str) -> int:
    return int(event_of(game_or_match_id).partition("_")[2])
