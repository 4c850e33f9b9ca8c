"""Classic houses, hotels and mortgages in words. A mechanic's class overrides what it changes."""

from collections.abc import Iterator

from rentier.rules.edition import Square, one
from rentier.rules.position import Player, Position
from rentier.text.words import listed


class Houses:
    def __init__(self, position: Position) -> None:
        self.position, self.edition, self.amount = position, position.edition, position.edition.amount

    def condition(self, number: int) -> str:
        """What stands on a square. It is empty for a deed that is bare and unmortgaged."""
        built = self.position.buildings(number)
        if built > self.position.options.houses_per_hotel:
            return self.edition.piece_name("hotel")
        return self._counted(built, "house") if built else "mortgaged" * self.position.is_mortgaged(number)

    def condition_in_table(self, number: int) -> str:
        """Without what `figures` shows."""
        return self.condition(number)

    def selling_points(self, number: int) -> list[str]:
        """What a buyer should know besides the group and the price, in a few words each."""
        return []

    def figures(self, number: int) -> dict[str, int | str]:
        """More columns for a table of the board, by heading."""
        return {}

    def printed(self, number: int) -> Iterator[str]:
        """Sentences for what is printed on a deed."""
        square, has_deals = self.position.squares[number], self.edition.has_houses
        rents = list(map(self.amount, square.rents))
        if square.kind != "street":
            yield f"By the number held, its rent is {self._by_number_held(square, square.rents)}."
        elif has_deals:
            rents = [*rents[: self.position.options.houses_per_hotel + 1], rents[-1]]
            hotel, cost = one(self.edition.piece_name("hotel")), self.amount(square.house_price)
            yield f"From bare to {hotel} its rents are {listed(rents)}. A building costs {cost}."
        else:
            yield f"Its rent is {rents[0]}, or {self.amount(2 * square.rents[0])} with its whole group."
        if has_deals:
            yield f"It can be mortgaged for {self.amount(square.mortgage)}."

    def of_player(self, player: Player) -> Iterator[str]:
        """Lines for what a player has besides cash and deeds."""
        yield from ()

    def on_table(self) -> Iterator[str]:
        """Lines for the pieces that stand on no square."""
        if self.edition.has_houses:
            houses, hotels = self.position.bank_houses, self.position.bank_hotels
            yield f"The bank has {self._counted(houses, 'house')} and {self._counted(hotels, 'hotel')}."

    def _stock(self) -> Iterator[str]:
        if left := [f"{piece.name} {self.position.stock(piece.id)}" for piece in self.edition.pieces]:
            yield f"Pieces in the bank: {', '.join(left)}."

    def _by_number_held(self, square: Square, rents: tuple[int, ...]) -> str:
        return listed(list(map(self.amount, rents))) + " times the throw" * (square.kind == "utility")

    def _counted(self, count: int, piece: str) -> str:
        return f"{count:,} {self.edition.piece_name(piece, count)}"
