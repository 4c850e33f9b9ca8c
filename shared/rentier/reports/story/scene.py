"""A position in words: what stands on a square, and what else lies on the table."""

from collections.abc import Iterator

from rentier.reports.story.pieces import pieces_of
from rentier.rules.narrator import Narrator
from rentier.rules.position import Position
from rentier.text.words import listed


def deed_in_words(position: Position, seat: int, number: int) -> str:
    """Its price, and who holds the rest of its group, as that seat is told."""
    square, group = position.squares[number], position.group(number)
    owners = [owner for owner in map(position.owner, group) if owner is not None]
    shares = [
        f"{'you have' if owner == seat else f'{position.players[owner].name} has'} {owners.count(owner)}"
        for owner in dict.fromkeys(owners)
    ]
    held = f"Of the {len(group)} in its group {listed(shares) or 'none is sold'}."
    facts = [square.group.replace("_", " "), f"price {position.edition.amount(square.price)}"]
    return f"{square.name} ({', '.join(facts + pieces_of(position).selling_points(number))}). {held}"


def table_in_words(position: Position, narrator: Narrator) -> Iterator[str]:
    """Lines for all that belongs to no square."""
    edition = position.edition
    yield from pieces_of(position).on_table()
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
