"""The error that lists the mistakes in an edition."""

from collections.abc import Sequence

from rentier.errors import InputError

_MISTAKES_TOLD = 5


class BadEditionError(InputError):
    """`mistakes` has every one, each a clause on one line. Those about a key start with it."""

    def __init__(self, source: str, mistakes: Sequence[str]) -> None:
        self.source, self.mistakes = source, [one_line(each) for each in mistakes]
        untold = len(mistakes) - _MISTAKES_TOLD
        rest = [f"and {untold:,} more, which `rentier edition check` lists"] * (untold > 0)
        super().__init__(self.sentence("; ".join([*self.mistakes[:_MISTAKES_TOLD], *rest])))

    def sentence(self, clause: str) -> str:
        return f"{one_line(self.source)}: {clause}{'' if clause.endswith('?') else '.'}"


def one_line(text: str) -> str:
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)
