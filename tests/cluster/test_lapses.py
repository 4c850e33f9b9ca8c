"""The archive's sums of lapses, on PostgreSQL."""

import pytest

from tests.client.test_failures import test_lapses_are_added_up_for_each_entrant_and_given_in_pages
from tests.cluster.test_notifications import database

__all__ = ["database", "test_lapses_are_added_up_for_each_entrant_and_given_in_pages"]

pytestmark = pytest.mark.cluster
