"""Towers, their tiles and the cards in each hand, in words."""

from collections.abc import Iterator

from rentier.reports.story.pieces.houses import Houses
from rentier.rules.position import Player
from rentier.rules.state import Tile
from rentier.text.words import counted

_MOST_SLOTS_DRAWN = 40


class Towers(Houses):
    def condition(self, number: int) -> str:
        owner = self.position.owner(number)
        return "on top" if owner is not None and self.position.players[owner].tower[-1] == number else ""

    def selling_points(self, number: int) -> list[str]:
        return [counted(self.position.slots(number), "slot")]

    def figures(self, number: int) -> dict[str, int | str]:
        return {"Slots": self.position.squares[number].slots or ""}

    def printed(self, number: int) -> Iterator[str]:
        edition, square = self.edition, self.position.squares[number]
        yield f"Its {edition.tile_name} fills {square.slots} of the {edition.tower_slots} slots that win."
        if "tower_income" in edition.mechanics:
            each = self.amount(edition.slot_value)
            yield f"Its rent is {each} for each slot that is filled in its owner's {edition.tower_name}."
        else:
            yield f"Its rent is {self.amount(square.rents[0])}."

    def of_player(self, player: Player) -> Iterator[str]:
        edition = self.edition
        yield f"{edition.tower_name.capitalize()}: {self._gauge(player)}{player.slots} of {edition.tower_slots} slots"
        if player.tower:
            yield f"From the top: {', '.join(map(self._tile, reversed(player.tower)))}"
        texts = {card.id: card.text or card.id for card in edition.cards}
        yield from (f'Card: "{texts[card]}"' for card in player.kept)

    def on_table(self) -> Iterator[str]:
        for player in self.position.players:
            if not player.out:
                yield f"{player.name}:"
                yield from (f"  {line}" for line in self.of_player(player))
        yield from self._stock()

    def _gauge(self, player: Player) -> str:
        slots = self.edition.tower_slots
        return f"[{'#' * min(player.slots, slots):.<{slots}}] " if slots <= _MOST_SLOTS_DRAWN else ""

    def _tile(self, tile: Tile) -> str:
        pieces = {piece.id: piece.name for piece in self.edition.pieces}
        name = self.position.squares[tile].name if isinstance(tile, int) else pieces[tile]
        return f"{name} ({self.position.slots(tile)})"
