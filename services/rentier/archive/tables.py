"""The archive's tables."""

from sqlalchemy import JSON, BigInteger, Boolean, Column, Index, Integer, MetaData, Table

from rentier.platform.runtime.columns import Text

TABLES = MetaData()
games = Table(
    "archive_games",
    TABLES,
    Column("game_id", Text, primary_key=True),
    Column("tournament_id", Text, nullable=False),
    Column("round", Integer, nullable=False),
    Column("table_number", Integer, nullable=False),
    Column("attempt", Integer, nullable=False),
    Column("dice_label", Text, nullable=False),
    Column("players", JSON, nullable=False),
    Column("player_ids", JSON, nullable=False),
    Column("started_ms", BigInteger, nullable=False),
    Column("records", BigInteger, nullable=False),
    Column("finished", Boolean, nullable=False),
    Column("winning_seat", Integer),
    Column("private", Boolean, nullable=False),
)
seats = Table(
    "archive_seats",
    TABLES,
    Column("player_id", Text, primary_key=True),
    Column("game_id", Text, primary_key=True),
    sqlite_with_rowid=False,
)
LISTING_ORDER = [games.c.tournament_id, games.c.round, games.c.table_number, games.c.game_id]
Index("archive_games_in_order", *LISTING_ORDER)
offset_ranges = Table(
    "archive_stretches",
    TABLES,
    Column("game_id", Text, primary_key=True),
    Column("first_seq", BigInteger, primary_key=True),
    Column("start", BigInteger, nullable=False),
    Column("stop", BigInteger, nullable=False),
    sqlite_with_rowid=False,
)
lapses = Table(
    "archive_lapses",
    TABLES,
    Column("tournament_id", Text, primary_key=True),
    Column("player_id", Text, primary_key=True),
    Column("cause", Integer, primary_key=True),
    Column("game_id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("times", Integer, nullable=False),
    Column("seq", BigInteger, nullable=False),  # this and the detail are of the first
    Column("detail", Text, nullable=False),
    sqlite_with_rowid=False,
)
