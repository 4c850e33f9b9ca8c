"""The notification service's tables."""

from sqlalchemy import JSON, BigInteger, Boolean, Column, Index, Integer, MetaData, Table

from rentier.platform.runtime.columns import Text

TABLES = MetaData()

# A notice has a source (a partition) and a place in it. Both follow from its record, so a rebuild repeats them.
inbox = Table(
    "notification_inbox",
    TABLES,
    # The player comes first, since SQLite would rather scan the key than use a better index.
    Column("player_id", Text, primary_key=True),  # empty if it is for every entrant
    Column("source", Integer, primary_key=True),
    Column("place", BigInteger, primary_key=True),
    Column("tournament_id", Text, nullable=False),
    Column("folded_name", Text),  # null if it is not to be found by name
    Column("kind", Integer, nullable=False),
    Column("time_ms", BigInteger, nullable=False),
    Column("game_id", Text, nullable=False),
    Column("seq", BigInteger),
    Column("deadline_ms", BigInteger, nullable=False),
    Column("text", Text, nullable=False),
    Column("imported", Boolean, nullable=False),
    Index("notification_by_place", "source", "place"),
    Index("notification_by_event", "tournament_id", "source", "place"),
    sqlite_with_rowid=False,
)
_named = inbox.c.folded_name.is_not(None)
Index("notification_by_name", inbox.c.folded_name, inbox.c.time_ms, sqlite_where=_named, postgresql_where=_named)

# The place after each source's last notice. Unlike an offset, it does not move for a sealed bid.
fronts = Table(
    "notification_fronts",
    TABLES,
    Column("source", Integer, primary_key=True, autoincrement=False),
    Column("place", BigInteger, nullable=False),
)

entrants = Table(
    "notification_entrants",
    TABLES,
    Column("tournament_id", Text, primary_key=True),
    Column("player_id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("folded_name", Text, nullable=False),
    # Where they entered. What everybody was told before that is not for them.
    Column("place", BigInteger, nullable=False),
    Index("notification_entrants_by_name", "folded_name"),
)
seatings = Table(
    "notification_seatings",
    TABLES,
    Column("game_id", Text, primary_key=True),
    Column("players", JSON, nullable=False),
)
protests = Table(
    "notification_protests",
    TABLES,
    Column("tournament_id", Text, primary_key=True),
    Column("seq", BigInteger, primary_key=True, autoincrement=False),
    Column("player_id", Text, nullable=False),
    Column("game_id", Text, nullable=False),
)
lone_events = Table("notification_lone_events", TABLES, Column("tournament_id", Text, primary_key=True))

# A game that waits for players stays after its end, since its bids may be read later. Any other is then deleted.
games = Table(
    "notification_games",
    TABLES,
    Column("game_id", Text, primary_key=True),
    Column("tournament_id", Text, nullable=False),
    Column("players", JSON, nullable=False),
    Column("timed_seats", JSON, nullable=False),
    Column("decision_ms", BigInteger, nullable=False),
    # The edition's `money` and `money_times`.
    Column("money", JSON, nullable=False),
    # Each seat's count. A player hears of their first default in a game, and at its end how many there were.
    Column("defaults", JSON, nullable=False),
    # Those who never came or were taken out, and so score nothing.
    Column("absent_seats", JSON, nullable=False),
    # The last record that waited for one player, and for whom.
    Column("waited_seq", BigInteger),
    Column("waited_seat", Integer),
    # Who leads the open auction, or the bank. Null in a sealed one.
    Column("leader", Integer),
)
