"""How the ids of games and of their events go together."""

SINGLE = "single"
"""The format of a lone game, which is held as a tournament of one table."""


def game_id_of(tournament_id: str, round_: int = 1, table: int = 1) -> str:
    """Without a round and a table, the id of a lone game."""
    return f"{tournament_id}-{round_}-{table}"


def event_of(game_or_event_id: str) -> str:
    return game_or_event_id.partition("-")[0]
