"""Writes sums of money where there is no `Edition`, or where its `amount` alone would not read well."""

from typing import NamedTuple

from rentier.rules.edition import Edition, write_sum


class Money(NamedTuple):
    """An edition's `money` and `money_times`, which are all that need be kept of it to write a sum."""

    pattern: str = ""
    times: int = 0

    def exact(self, units: int) -> str:
        return write_sum(units, self.pattern, self.times)

    def rough(self, units: float) -> str:
        """For a report, whose plain figures have commas."""
        whole = round(units)
        return self.exact(whole) if self.times > 1 else (self.pattern or "{}").replace("{}", f"{whole:,}")


def least_sum(edition: Edition) -> str:
    """One unit, as in "one more" or "10k more"."""
    return "one" if edition.amount(1) == "1" else edition.amount(1)


class _Written(int):
    text: str

    def __str__(self) -> str:
        return self.text


def cell_of(edition: Edition, units: int) -> int:
    """A number that prints as the edition writes it, so that a table still sets it to the right."""
    cell = _Written(units)
    cell.text = edition.amount(units)
    return cell
