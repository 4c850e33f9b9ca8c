"""Districts and what stands on them, in words."""

from collections import Counter
from collections.abc import Iterator

from rentier.reports.story.pieces.houses import Houses
from rentier.rules.edition import one
from rentier.rules.pieces import BLOCK_KINDS, price_of
from rentier.text.words import counted, listed

_IN_THE_ROOM = {"residential": "r", "industrial": "i", "bonus": "+", "hazard": "!"}
_BESIDE_THE_ROOM = {"railroad": "=", "stadium": "O", "skyscraper": "S", "tower": "T"}


class Districts(Houses):
    def condition(self, number: int) -> str:
        return ", ".join(self._standing(number) + ["mortgaged"] * self.position.is_mortgaged(number))

    def selling_points(self, number: int) -> list[str]:
        return [f"with {listed(standing)}"] if (standing := self._standing(number)) else []

    def condition_in_table(self, number: int) -> str:
        return "mortgaged" * self.position.is_mortgaged(number)

    def figures(self, number: int) -> dict[str, int | str]:
        if not self.position.group(number):
            return {"Pieces": ""}
        counts = Counter(self.position.pieces(number))
        here = [piece for piece in self.edition.pieces if piece.id in counts]
        taken = "".join(_IN_THE_ROOM.get(piece.kind, "") * counts[piece.id] * (piece.size or 1) for piece in here)
        others = "".join(_BESIDE_THE_ROOM.get(piece.kind, "") for piece in here)
        return {"Pieces": taken + "." * self.room(number) + others}

    def room(self, number: int) -> int:
        """How many more blocks a district holds."""
        sizes = {piece.id: 1 if piece.kind in BLOCK_KINDS else piece.size for piece in self.edition.pieces}
        return len(self.position.squares[number].rents) - 1 - sum(sizes[id_] for id_ in self.position.pieces(number))

    def printed(self, number: int) -> Iterator[str]:
        square = self.position.squares[number]
        most, rents = counted(len(square.rents) - 1, "block"), listed(list(map(self.amount, square.rents)))
        yield f"From bare to {most} its rents are {rents}. It has room for {counted(self.room(number), 'more block')}."
        sold = [piece for piece in self.edition.pieces if piece.kind != "hazard" and price_of(piece, square)]
        if sold:
            yield f"Here {listed([f'{one(x.name)} costs {self.amount(price_of(x, square))}' for x in sold])}."
        if self.position.is_mortgaged(number):
            yield f"Redeeming it costs {self.amount(self.position.redemption_price(number))}."
        else:
            yield "It can be mortgaged for its rent."

    def on_table(self) -> Iterator[str]:
        position = self.position
        signs = [f"{sign} {kind}" for kind, sign in (_IN_THE_ROOM | {"room": "."} | _BESIDE_THE_ROOM).items()]
        yield f"Key: {', '.join(signs)}."
        yield from self._stock()
        yield "One piece holds up to three blocks of a district."
        if position.waiver is not None:
            yield f"{position.players[position.waiver].name} holds the rent waiver."
        if position.blocks and not position.outcome:
            builder = position.players[position.turn].name
            yield f"The building unit lets {builder} buy {counted(position.blocks, 'block')}."

    def _standing(self, number: int) -> list[str]:
        counts = Counter(self.position.pieces(number))
        return [
            counted(counts[piece.id], piece.name) if piece.kind in BLOCK_KINDS else one(piece.name)
            for piece in self.edition.pieces
            if piece.id in counts
        ]
