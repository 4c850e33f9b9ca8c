"""What a newcomer is told of a game: how it is won, where it differs from classic, and what to type."""

from collections.abc import Iterator

from rentier.bots import View
from rentier.text.words import counted
from rentier.tools.terminal.typed_moves import example, offer_usage

_AT_ANY_TIME = """\
At any time:
  board        every square, with its price, rent and owner
  players      everybody's cash and deeds
  deed NAME    what is printed on a deed
  more         all that you may do now
  story [N]    the last lines of the story
  time         how long you have
  resign       give up the game
  quit         leave, as Ctrl-C and Ctrl-D do; the same command brings you back"""


def how_it_is_won(view: View) -> str:
    edition, options = view.edition, view.options
    best = "has most cash" if "first_broke" in edition.mechanics else "is worth most"
    stops = ["when somebody cannot pay"] * ("first_broke" in edition.mechanics)
    stops += [f"after round {options.max_rounds}"] if options.max_rounds else []
    if (out := options.bankruptcies_to_end) and out < len(view.players) - 1:
        stops.append(f"once {counted(out, 'player')} {'is' if out == 1 else 'are'} out")
    stops += [f"after {counted(options.minutes, 'minute')}"] if options.minutes else []
    ways = [f"first holds {edition.amount(edition.winning_cash)} in cash"] * ("first_to" in edition.mechanics)
    ways += ["is left last"] * ("first_broke" not in edition.mechanics)
    ways += [f"{best} {' or '.join(stops)}"] * bool(stops)
    return f"The winner is whoever {', or '.join(ways)}."


def what_differs(view: View) -> Iterator[str]:
    """Only the rules that would otherwise take a player by surprise."""
    options, mechanics = view.options, view.edition.mechanics
    sentences = {
        "You must buy a street for sale when you land on it.": "must_buy" in mechanics,
        "Rent is paid only if its owner claims it. You get a few seconds, and Enter claims.": options.rent == "claimed",
        "You may build only before the first throw of your own turn.": options.build_before_roll,
        "After your first lap you also throw the speed die.": options.speed_die,
        "Nobody buys or bids before their first lap.": options.lap_before_buying,
        "An owner in jail collects no rent.": options.no_rent_in_jail,
    }
    yield from (sentence for sentence, applies in sentences.items() if applies)


def how_sums_are_typed(view: View) -> Iterator[str]:
    amount = view.edition.amount
    if view.edition.money_times > 1:
        yield f"A bare number counts in units of {amount(1)}: 120 is {amount(120)}."


def help_lines(view: View | None) -> Iterator[str]:
    """Without a view, no game has begun."""
    yield "Answer with a number from the list. Enter alone throws, or ends your turn."
    yield "Words work too, and any part of a deed's name will do:"
    if view and "no_deals" in view.edition.mechanics:
        yield "  roll, end, bail, card"
    else:
        yield "  roll, end, buy, decline, bail, card, pass, accept, reject, keep, bankrupt"
        yield "  bid AMOUNT"
        yield f"  build, sell, sell-group, mortgage or redeem NAME, such as: build {example(view)}"
        yield f"  {offer_usage(view)}"
    if view:
        yield from (f"  {line}" for line in (*_of_variants(view), *how_sums_are_typed(view)))
    yield from _AT_ANY_TIME.splitlines()


def _of_variants(view: View) -> Iterator[str]:
    mechanics = view.edition.mechanics
    if view.options.rent == "claimed":
        yield "claim, or Enter alone, when you have a rent to claim"
    if view.options.speed_die or "outings" in mechanics or "kept_cards" in mechanics:
        yield "choose NAME, or a square's number on the board, when you are asked for a square"
    if "levels" in mechanics:
        yield "upgrade, when you are offered the next level"
    if "kept_cards" in mechanics:
        yield "play CARD, for one that you have kept, such as: play swap"
