"""Bugs in the link between gateways and games that the simulator must catch."""

from unittest.mock import patch

from rentier.game.seatings import SeatingReports
from rentier.game.subscriber import Subscriber


def news_lost_with_an_outcome():
    """A repeated call of Perform is not recognised, so the news that its lost answer carried is never sent again."""
    return patch.object(Subscriber, "note_perform", lambda subscriber, call: True)


def seats_not_reported_to_a_new_home():
    return patch.object(SeatingReports, "_has_moved", lambda reports, number: False)
