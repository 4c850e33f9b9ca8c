"""The two sides, and the rents that each charges, in words."""

from collections.abc import Iterator

from rentier.reports.story.pieces.houses import Houses
from rentier.rules.edition import one
from rentier.rules.kinds import SIDES
from rentier.text.words import listed


class Sides(Houses):
    def printed(self, number: int) -> Iterator[str]:
        square, hotel = self.position.squares[number], one(self.edition.piece_name("hotel"))
        for side, rents in zip(SIDES, (square.rents, square.monopolist_rents), strict=True):
            if square.kind == "street":
                yield f"From bare to {hotel} a {side}'s rents are {listed(list(map(self.amount, rents)))}."
            else:
                yield f"By the number held, a {side}'s rent is {self._by_number_held(square, rents)}."
        if square.kind == "street":
            doubled, cost = self.amount(2 * square.monopolist_rents[0]), self.amount(square.house_price)
            yield f"Bare and in a monopoly, its rent is {doubled}. A building costs {cost}."
        yield f"It can be mortgaged for {self.amount(square.mortgage)}."

    def on_table(self) -> Iterator[str]:
        for side in SIDES:
            if names := [player.name for player in self.position.players if player.side == side and not player.out]:
                yield f"{side.capitalize()}{'s' * (len(names) > 1)}: {listed(names)}."
