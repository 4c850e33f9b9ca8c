"""Games that R37, R53 or R59 ends while a resignation is only noted."""

from rentier.game.live_game import LiveGame
from rentier.rules import load_edition
from tests.support.games import finish, fixture, records_of

ENDINGS = {
    "R37": {"rules": "short", "seed": 3, "bankruptcies_to_end": 1, "start_cash": 800},
    "R53": {"rules": "classic", "edition": load_edition("junior")},
    "R59": {"rules": "classic", "edition": load_edition("millionaire")},
}


def play_with_a_late_resignation(ending, revision):
    """The best-placed player not on turn resigns just before the last move. Gives the log, and their seat."""

    def begin():
        entries, terms = [], fixture(("buyer", "trader", "buyer"), **ENDINGS[ending])
        terms.opening.rules_revision = revision
        match = LiveGame(terms, lambda _, entry: entries.append(entry))
        match.start(1000)
        return match, entries

    match, plain = begin()
    finish(match)
    last = records_of(plain)[-1]
    seat = next(each for each in last.events[-1].game_ended.ranking if each != last.seat)
    match, entries = begin()
    finish(match, stop_at=last.seq)
    match.remove([f"p{seat}"], 1000)
    finish(match)
    return entries, seat
