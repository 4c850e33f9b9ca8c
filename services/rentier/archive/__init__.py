"""Lists games and finds their records. It writes no log. Private."""
