"""Bots that write down what they are asked, and what they answer."""

from rentier.bots import Bot
from rentier.rules.defaults import default_command

DECISIONS = [name for name in vars(Bot) if name.startswith("on_") and name not in ("on_between_turns", "on_claim")]


def with_a_diary(kind, after_each=lambda: None):
    """A subclass. Its `diaries` has one list for each instance: the method, all that the view shows, and the move."""

    def __init__(self):
        kind.__init__(self)
        self.diary = []
        type(self).diaries.append(self.diary)

    def noting(name):
        def method(self, view):
            seen = (view.as_dict(), view.round, view.legal, view.auction, view.offer, view.debt, view.sales, view.sites)
            command = getattr(kind, name)(self, view)
            self.diary.append((name, seen, command or default_command(view._state)))
            after_each()
            return command

        return method

    return type(
        kind.__name__, (kind,), {"diaries": [], "__init__": __init__} | {name: noting(name) for name in DECISIONS}
    )


def moves_in(diary):
    return [move for _, _, move in diary]
