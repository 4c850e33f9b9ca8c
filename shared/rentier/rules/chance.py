"""Where dice and cards come from."""

from collections import deque
from collections.abc import Iterable, Sequence
from operator import index
from random import Random
from typing import Protocol

from rentier.rules.integers import plain

# The deck that deeds are dealt from (R35). Its cards are the numbers of their squares.
DEEDS = "*deeds"


class Chance(Protocol):
    """The only source of luck in a game."""

    def throw(self, seat: int, dice: tuple[int, ...]) -> tuple[int, ...]:
        """One value for each die, from 1 to its number of faces."""

    def draw(self, deck: str, cards: Sequence[str]) -> str:
        """One of the cards that can come next."""


class Generator(Random):
    """A `Random` that is quick to copy. `deepcopy` would otherwise visit each of the 625 numbers in its state."""

    def __deepcopy__(self, memo: dict[int, object]) -> "Generator":
        twin = Generator.__new__(Generator)
        twin.setstate(self.getstate())
        return twin


class RandomChance:
    """Quick, and repeatable from its seed. Hosted games use dice that can be verified instead."""

    def __init__(self, seed: int | str | None = None) -> None:
        self._random = Generator(plain(seed))

    def throw(self, seat: int, dice: tuple[int, ...]) -> tuple[int, ...]:
        uniform = self._random.random
        if len(dice) == 2:
            return int(uniform() * dice[0]) + 1, int(uniform() * dice[1]) + 1
        return tuple([int(uniform() * faces) + 1 for faces in dice])

    def draw(self, deck: str, cards: Sequence[str]) -> str:
        return cards[int(self._random.random() * len(cards))]


class PlainChance:
    """Passes on a user's luck, with each throw as the tuple of `int` that the compiled rules insist on."""

    def __init__(self, chance: Chance) -> None:
        self._chance = chance

    def throw(self, seat: int, dice: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(map(index, self._chance.throw(seat, dice)))

    def draw(self, deck: str, cards: Sequence[str]) -> str:
        return self._chance.draw(deck, cards)


class ScriptError(ValueError):
    """A script has no throw or card that fits. The game is left in the middle of a command, and cannot go on."""


class ScriptedChance:
    """Throws, cards and dealt deeds that are given beforehand, in order."""

    def __init__(self, dice: Iterable[Sequence[int]] = (), cards: Iterable[str] = (), deal: Iterable[int] = ()) -> None:
        self._dice = deque(tuple(throw) for throw in dice)
        self._cards = deque(cards)
        self._deal = deque(map(str, deal))

    def throw(self, seat: int, dice: tuple[int, ...]) -> tuple[int, ...]:
        if not self._dice:
            raise ScriptError("the script has run out of dice")
        throw = self._dice.popleft()
        if len(throw) != len(dice) or not all(1 <= value <= faces for value, faces in zip(throw, dice, strict=True)):
            raise ScriptError(f"the dice cannot show {'-'.join(map(str, throw))}")
        return throw

    def draw(self, deck: str, cards: Sequence[str]) -> str:
        if deck == DEEDS:
            return self._dealt(cards)
        if not self._cards:
            raise ScriptError(f"the script has run out of cards, and one is drawn from {deck}")
        card = self._cards.popleft()
        if card not in cards:
            raise ScriptError(f"the card {card!r} cannot come next from {deck}")
        return card

    def _dealt(self, deeds: Sequence[str]) -> str:
        if not self._deal:
            raise ScriptError("the script has run out of deeds to deal")
        if (deed := self._deal.popleft()) not in deeds:
            raise ScriptError(f"the bank has no deed of square {deed} to deal")
        return deed
