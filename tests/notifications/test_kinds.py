import re

from rentier.notification.notices import KINDS
from tests.support.command import ROOT


def test_the_manual_lists_the_kinds_that_can_be_stored():
    table = (ROOT / "docs/notifications.md").read_text().partition("|---|---|\n")[2].partition("\n\n")[0]
    first_cells = " ".join(row.split("|")[1] for row in table.splitlines())
    assert sorted(re.findall("`(.+?)`", first_cells)) == sorted(KINDS)
