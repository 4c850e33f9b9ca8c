from unittest.mock import patch

import pytest

from tests.simulator.broker import Store
from tests.simulator.run import simulate


@pytest.mark.long
def test_a_claim_that_writes_no_marker_is_caught():
    """A former owner's single batch is then taken, until the new owner first writes."""
    with patch.object(Store, "write_marker", lambda store, epoch: None):
        failures = (result for result in map(simulate, range(1, 500)) if "forked" in dict(result.findings))
        assert (caught := next(failures, None)), "No seed catches it."
    assert not simulate(caught.seed).findings
