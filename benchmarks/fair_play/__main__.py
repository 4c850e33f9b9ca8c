"""Prints a table of pairs found and honest pairs flagged, for each way of colluding and each format."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Collection

from benchmarks.fair_play.event import BOTS, FORMATS, Setting
from benchmarks.fair_play.score import Score, score
from benchmarks.fair_play.ways import WAYS
from rentier.platform.process_pool import ProcessPool

_NOBODY = "none"


def _some_of(known: Collection[str]) -> Callable[[str], tuple[str, ...]]:
    def names(text: str) -> tuple[str, ...]:
        if not set(text.split(",")) <= set(known):
            raise ArgumentTypeError(f"choose among {', '.join(known)}")
        return tuple(text.split(","))

    return names


def _seeds(text: str) -> range:
    first, _, last = text.partition("-")
    return range(int(first), int(last or first) + 1)


def _options() -> Namespace:
    parser = ArgumentParser(prog="python -m benchmarks.fair_play", description=__doc__)
    parser.add_argument("--ways", type=_some_of([*WAYS, _NOBODY]), default=tuple(WAYS), help="none plants nobody")
    parser.add_argument("--formats", type=_some_of(FORMATS), default=FORMATS)
    parser.add_argument("--seeds", type=_seeds, default="101-103", help="one event for each, as in 101-110")
    parser.add_argument("--rules", choices=("arena", "classic"), default=Setting.rules)
    parser.add_argument("--field", type=_some_of(BOTS), default=Setting.field, help="the bots of the honest")
    parser.add_argument("--styles", type=_some_of(BOTS), default=Setting.styles, help="how the planted play otherwise")
    parser.add_argument("--jobs", type=int, default=1)
    return parser.parse_args()


def _share(part: int, whole: int) -> str:
    return f"{part} of {whole}" + (f" ({part / whole:.1%})" if whole else "")


def _say(way: str, format_: str, total: Score) -> None:
    found = _share(total.found + total.idle_found, total.planted)
    of_active, flagged = _share(total.found, total.planted - total.idle), _share(total.flagged, total.honest)
    print(f"| {way} | {format_} | {total.games} | {found} | {total.idle} | {of_active} | {flagged} |", flush=True)


def main() -> None:
    options, everything = _options(), Score()
    print("| Way | Format | Games | Found, of planted | Never acted | Found, of those who acted | Honest flagged |")
    print("|---" * 7 + "|")
    for way in options.ways:
        for format_ in options.formats:
            settings = [
                Setting("" if way == _NOBODY else way, format_, seed, options.rules, options.field, options.styles)
                for seed in options.seeds
            ]
            total = sum(ProcessPool(score, options.jobs).map(settings), Score())
            _say(way, format_, total)
            everything += total
    _say("all", "all", everything)


if __name__ == "__main__":
    main()
