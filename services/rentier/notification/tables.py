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

# The place after each source's last notice, even if that is gone. Unlike an offset, it does not move for a sealed bid.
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
    # A `GameTerms`, which never changes.
    Column("terms", JSON, nullable=False),
    # Each seat's count of defaults, and the seats that score nothing. Null until the first lapse.
    Column("lapses", JSON(none_as_null=True)),
    # The offset of the record whose `your_turn` notices are in the inbox, if any are.
    Column("turn_offset", BigInteger),
    # Whom they are for. Null if they are for bidders.
    Column("turn_seat", Integer),
    # Whether that seat's clock has run ever since, so that they need no new notice.
    Column("is_told", Boolean, nullable=False, default=False),
    # The outside players who were asked to bid when the running auction opened.
    Column("bidders", JSON(none_as_null=True)),
    # Who leads the open auction, or the bank. Null in a sealed one.
    Column("leader", Integer),
    sqlite_with_rowid=False,
)
