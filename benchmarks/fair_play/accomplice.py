"""What every way of colluding starts from."""

from typing import ClassVar

from rentier.bots import Bot, View
from rentier.rules import Accept, Command, Offer
from rentier.rules.position import Player


class Accomplice(Bot):
    """Both of a pair are the same way, mixed into a house bot each, so `super()` gives their honest play.

    Pass each move that is made for the partner through `favour`, which is how a pair is known to have acted.
    """

    partner_name: ClassVar[str]
    gives: ClassVar[bool]
    favours: ClassVar[list[Command]]

    def partner(self, view: View) -> Player | None:
        """If they are at this table, and still in."""
        return next((rival for rival in view.rivals if rival.name == self.partner_name), None)

    def helped(self, view: View) -> Player | None:
        """The partner, for the one of the pair who gives."""
        return self.partner(view) if self.gives else None

    def favour(self, command: Command) -> Command:
        self.favours.append(command)
        return command

    def propose(self, view: View, offers: list[Offer]) -> Command | None:
        """The first of these that the rules allow, once in a turn."""
        allowed = None if view.me.offers_made else next(filter(view.allows, offers), None)
        return allowed and self.favour(allowed)

    def on_offer(self, view: View) -> Command | None:
        partner = self.partner(view)
        if partner and view.offer and view.offer.maker == partner.seat:
            return Accept()
        return super().on_offer(view)


def collects(view: View, player: Player, deed: int) -> bool:
    return any(view.owner(other) == player.seat for other in view.group(deed) if other != deed)


def completes(view: View, player: Player, deed: int) -> bool:
    others = [other for other in view.group(deed) if other != deed]
    return view.squares[deed].kind == "street" and all(view.owner(other) == player.seat for other in others)
