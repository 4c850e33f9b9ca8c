"""Supplies the throws, cards and deal that a scenario fixes."""

import re
from collections import deque

from rentier.errors import InputError
from rentier.rules.chance import ScriptedChance, ScriptError
from rentier.rules.mechanics.speed_die import FACES
from rentier.tools.scenario.file import Scenario


class Luck(ScriptedChance):
    """Keeps each speed die with its throw, so that one too many or too few is named where it stands."""

    def __init__(self, scenario: Scenario, *, speed_die: bool) -> None:
        throws = [_parse(text, speed_die) for text in scenario.dice]
        cards = [each for each in scenario.deal if isinstance(each, str)] + scenario.cards
        deeds = [each for each in scenario.deal if isinstance(each, int)]
        super().__init__((white for white, _ in throws), cards, deeds)
        self._speed_die = speed_die
        self._coming = deque(zip(scenario.dice, (face for _, face in throws), strict=True))
        self._text, self._face = "", 0

    def throw(self, seat: int, dice: tuple[int, ...]) -> tuple[int, ...]:
        # A game with the speed die has two white dice, so a single one is the speed die.
        if self._speed_die and len(dice) == 1:
            if not self._face:
                raise ScriptError(f'the throw {self._text[:30]!r} needs the speed die too, as in "3-4+bus"')
            face, self._face = self._face, 0
            return (face,)
        self.require_all_thrown()
        white = super().throw(seat, dice)
        self._text, self._face = self._coming.popleft()
        return white

    def require_all_thrown(self) -> None:
        if self._face:
            raise ScriptError(f"the throw {self._text[:30]!r} is made without the speed die")


def _parse(text: str, speed_die: bool) -> tuple[tuple[int, ...], int]:
    """The white dice, and the number of the speed die's face, or 0."""
    white, plus, face = text.partition("+")
    if not re.fullmatch(r"\s*[0-9]{1,3}(\s*-\s*[0-9]{1,3})*\s*", white):
        raise InputError(f'dice: {text[:30]!r} is not a throw, such as "3-4"')
    if plus and not speed_die:
        raise InputError(f"dice: {text[:30]!r} has a third die, and these rules have no speed_die")
    if plus and face.strip() not in FACES:
        raise InputError(f"dice: the speed die shows 1, 2, 3, bus or tycoon, and not {face[:30]!r}")
    return tuple(map(int, white.split("-"))), FACES.index(face.strip()) + 1 if plus else 0
