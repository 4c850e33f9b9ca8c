"""A position in words: what stands on a square, and what else lies on the table."""

from collections.abc import Iterator

from rentier.rules.narrator import Narrator
from rentier.rules.position import Position
from rentier.text.words import listed


def condition_of(position: Position, square: int) -> str:
    """Empty for a deed that is bare and unmortgaged."""
    built = position.buildings(square)
    if built > position.options.houses_per_hotel:
        return position.edition.piece_name("hotel")
    return _pieces(position, built, "house") if built else "mortgaged" * position.is_mortgaged(square)


def deed_in_words(position: Position, seat: int, number: int) -> str:
    """Its price, and who holds the rest of its group, as that seat is told."""
    square, group = position.squares[number], position.group(number)
    owners = [owner for owner in map(position.owner, group) if owner is not None]
    shares = [
        f"{'you have' if owner == seat else f'{position.players[owner].name} has'} {owners.count(owner)}"
        for owner in dict.fromkeys(owners)
    ]
    held = f"Of the {len(group)} in its group {listed(shares) or 'none is sold'}."
    return f"{square.name} ({square.group.replace('_', ' ')}, price {position.edition.amount(square.price)}). {held}"


def table_in_words(position: Position, narrator: Narrator) -> Iterator[str]:
    """A sentence for each thing that belongs to no square and no player."""
    edition = position.edition
    if "no_deals" not in edition.mechanics:
        houses, hotels = position.bank_houses, position.bank_hotels
        yield f"The bank has {_pieces(position, houses, 'house')} and {_pieces(position, hotels, 'hotel')}."
    if position.options.parking_pot:
        yield f"The pot holds {edition.amount(position.pot)}."
    if position.outcome:
        return
    for claim in position.claims:
        rent = f"{edition.amount(claim.amount)} {narrator.why('rent', claim.square)}"
        yield f"{narrator.who(claim.owner)} may claim {rent} from {narrator.who(claim.debtor)}."
    if position.time_up:
        yield last_call(position)


def last_call(position: Position) -> str:
    return f"Time is up, and the game ends with this {'round' if position.options.equal_turns else 'turn'}."


def _pieces(position: Position, count: int, piece: str) -> str:
    return f"{count:,} {position.edition.piece_name(piece, count)}"
