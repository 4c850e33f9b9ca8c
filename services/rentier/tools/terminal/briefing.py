"""What a newcomer is told of a game: how it is won, and what to type."""

from collections.abc import Iterator, Sequence

from rentier.bots import View
from rentier.text.words import counted
from rentier.tools.terminal.names import example
from rentier.tools.terminal.typed_moves import VERBS, offer_usage, verbs_of

_ALONE = ("roll", "end", "buy", "decline", "bail", "card", "pass", "accept", "reject", "keep", "bankrupt")
_ON_A_DEED = ("build", "sell", "sell-group", "mortgage", "redeem")
_AT_ANY_TIME = """\
At any time:
  board        every square, with its price, rent and owner
  players      everybody's cash and deeds
  deed NAME    what is printed on a deed, or what happens on a square
  more         all that you may do now
  story [N]    the last lines of the story
  time         how long you have
  resign       give up the game
  quit         leave, as Ctrl-C and Ctrl-D do; the same command brings you back"""


def how_it_is_won(view: View) -> str:
    edition, options = view.edition, view.options
    best = "has most cash" if "first_broke" in edition.mechanics else "is worth most"
    stops = ["when somebody cannot pay"] * ("first_broke" in edition.mechanics)
    stops += ["when one side is out"] * ("sides" in edition.mechanics and options.ending == "side")
    stops += [f"after round {options.max_rounds}"] if options.max_rounds else []
    if (out := options.bankruptcies_to_end) and out < len(view.players) - 1:
        stops.append(f"once {counted(out, 'player')} {'is' if out == 1 else 'are'} out")
    stops += [f"after {counted(options.minutes, 'minute')}"] if options.minutes else []
    ways = [f"first holds {edition.amount(edition.winning_cash)} in cash"] * ("first_to" in edition.mechanics)
    ways += [f"first fills their {edition.tower_name}"] * ("towers" in edition.mechanics)
    ways += ["is left last"] * ("first_broke" not in edition.mechanics)
    ways += [f"{best} {' or '.join(stops)}"] * bool(stops)
    return f"The winner is whoever {', or '.join(ways)}."


def how_sums_are_typed(view: View) -> Iterator[str]:
    amount = view.edition.amount
    if view.edition.money_times > 1:
        yield f"A bare number counts in units of {amount(1)}: 120 is {amount(120)}."


def _classic_verbs(view: View | None) -> list[str]:
    """Without those that the game's rules never ask for."""
    if view is None:
        return list(VERBS)
    mechanics = view.edition.mechanics
    idle = ["bid", "pass"] * ("sides" in mechanics) + ["keep"] * ("sides" in mechanics or "districts" in mechanics)
    idle += ["buy", "decline", "bankrupt"] * ("no_deals" in mechanics)
    idle += ["card"] * all(card.effect != "jail_card" for card in view.edition.cards)
    return [verb for verb in verbs_of(view) if verb not in idle]


def help_lines(view: View | None, of_mechanics: Sequence[str]) -> Iterator[str]:
    """Without a view, no game has begun."""
    yield "Answer with a number from the list. Enter alone throws, or ends your turn."
    yield "Words work too, and any part of a deed's name will do:"
    verbs = _classic_verbs(view)
    yield f"  {', '.join(verb for verb in _ALONE if verb in verbs)}"
    if "bid" in verbs:
        yield "  bid AMOUNT"
    if on_a_deed := [verb for verb in _ON_A_DEED if verb in verbs]:
        yield f"  {', '.join(on_a_deed[:-1])} or {on_a_deed[-1]} NAME, such as: {on_a_deed[0]} {example(view)}"
    if "offer" in verbs:
        yield f"  {offer_usage(view)}"
    if view:
        yield from (f"  {line}" for line in (*of_mechanics, *how_sums_are_typed(view)))
    yield from _AT_ANY_TIME.splitlines()
