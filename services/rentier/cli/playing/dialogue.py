"""A person in one game: what they are shown, and what their lines mean."""

import time
from collections.abc import Callable
from difflib import get_close_matches
from random import Random

from rentier.bots import View
from rentier.cli.playing.board import say_board, say_deed, say_players
from rentier.cli.playing.menu import Menu
from rentier.cli.playing.screen import say
from rentier.cli.playing.tale import RECENT, Tale
from rentier.cli.playing.wording import OFFER_USAGE, VERBS, read_move, read_number, read_square
from rentier.client.seat import Question, Seat
from rentier.errors import InputError
from rentier.rules import Command, End, Offer, Resign, Roll
from rentier.rules.defaults import default_command
from rentier.rules.engine import check
from rentier.story import counted, fold, listed

HELP = f"""\
Answer with a number from the list. Enter alone throws, or ends your turn.
Words work too, and any part of a deed's name will do:
  roll, end, buy, decline, bail, card, pass, accept, reject, keep, bankrupt
  bid AMOUNT
  build, sell, sell-group, mortgage or redeem NAME, such as: build baltic
  {OFFER_USAGE}
At any time:
  board        every square, with its price, rent and owner
  players      everybody's cash and deeds
  deed NAME    what is printed on a deed
  more         all that you may do now
  story [N]    the last lines of the story
  time         how long you have
  resign       give up the game
  quit         leave, as Ctrl-C and Ctrl-D do; the same command brings you back"""
QUITTING = ("quit", "exit", "q")
_HURRY_S = 3600


class Dialogue:
    def __init__(self, seat: Seat) -> None:
        self.seat, self.tale = seat, Tale(seat.mirror)
        self.deadline = 0.0  # of the question, by time.monotonic
        self._shown: Question | None = None
        self._choices: list[Command] = []
        self._unconfirmed: Command | None = None
        self._looks: dict[str, Callable[[str], None]] = {
            "board": lambda rest: say_board(self._view()),
            "players": lambda rest: say_players(self._view()),
            "deed": self._say_deed,
            "more": lambda rest: self._say_choices(everything=True),
            "story": lambda rest: self.tale.retell(read_number(rest) or RECENT),
            "time": lambda rest: say(self.time_in_words()),
            "help": lambda rest: say_help(),
            "?": lambda rest: say_help(),
        }

    @property
    def has_news(self) -> bool:
        return self.tale.has_news or self.seat.question not in (None, self._shown)

    def show_news(self) -> None:
        self.tale.tell_news()
        question = self.seat.question
        if question != self._shown:
            self._choices = []
            if not isinstance(self._unconfirmed, Resign):
                self._unconfirmed = None
        self._shown = question
        if question:
            say()
            for line in self._menu().question(question.answers):
                say(line)
            hurry = f" {self.time_in_words()}" if self.deadline - time.monotonic() < _HURRY_S else ""
            say(f"You have {self._view().me.cash} in cash.{hurry}")
            self._say_choices(everything=False)

    def time_in_words(self) -> str:
        if self.seat.question is None:
            return f"Your clock is not running. {self.waiting_in_words()}"
        default = self._menu().label(default_command(self.seat.mirror.state))
        return f'In {_span(self.deadline - time.monotonic())}, "{default}" is played for you.'

    def waiting_in_words(self) -> str:
        view = self._view()
        if view.me.out:
            return "You are out, and the others play on."
        others = [view.players[seat].name for seat in view.awaited if seat != view.me.seat]
        return f"Waiting for {'the other bidders' if view.auction else listed(others) or 'the server'}."

    def hear(self, line: str) -> None:
        try:
            self._hear(fold(line))
        except InputError as mistake:
            say(str(mistake))

    def _hear(self, line: str) -> None:
        verb, _, rest = line.partition(" ")
        unconfirmed, self._unconfirmed = self._unconfirmed, None
        if unconfirmed and line in ("y", "yes"):
            self._play(unconfirmed)
        elif unconfirmed:
            say("Nothing is done.")
            self._say_choices(everything=False)
        elif verb in self._looks:
            self._looks[verb](rest)
        elif verb in VERBS:
            self._propose(read_move(verb, rest, self._view()))
        else:
            self._play(self._choice(line))

    def _choice(self, line: str) -> Command:
        choices, number = self._choices, read_number(line)
        if line and number is None:
            close = get_close_matches(line.partition(" ")[0], [*VERBS, *self._looks, *QUITTING], n=1)
            raise InputError(f"{line[:40]!r} is not a command; {f'did you mean {close[0]}?' if close else 'try help.'}")
        if not choices:
            raise InputError(self.waiting_in_words())
        if number is None and isinstance(choices[0], Roll | End):
            return choices[0]
        if number and number <= len(choices):
            return choices[number - 1]
        bid = f", or bid {number or 'AMOUNT'}" if self._view().legal.bids else ""
        raise InputError(f"Type {f'a number from 1 to {len(choices)}' if choices[1:] else '1'}{bid}.")

    def _propose(self, command: Command) -> None:
        """What cannot be undone, and is easy to mistype, is read back first."""
        self._require_legal(command)
        if isinstance(command, Offer):
            for line in self._menu().trade(command.give, command.get):
                say(line)
            say(f"Send this offer to {self._view().players[command.to].name}? Type yes or no.")
        elif isinstance(command, Resign):
            say("Give up this game for good? Type yes or no.")
        else:
            self._play(command)
            return
        self._unconfirmed = command

    def _play(self, command: Command) -> None:
        if self.seat.question != self._shown and not isinstance(command, Resign):
            raise InputError("The game has moved while you typed, so that was not played.")
        self._require_legal(command)
        self.seat.act(command, None if isinstance(command, Resign) else self.seat.question)
        self._shown, self._choices = None, []

    def _require_legal(self, command: Command) -> None:
        if refusal := check(self.seat.state(), self.seat.number, command):
            raise InputError(str(refusal))

    def _say_choices(self, *, everything: bool) -> None:
        menu = self._menu(everything=everything)
        # A sealed bid that has been given shows nowhere, so the rules would seem to allow another.
        if self.seat.question is None and (self._view().auction or not menu.choices):
            say(self.waiting_in_words())
            return
        self._choices = menu.choices
        for line in menu.lines():
            say(line)

    def _say_deed(self, name: str) -> None:
        view = self._view()
        say_deed(view, read_square(name, view) if name else view.auction.square if view.auction else view.me.at)

    def _view(self) -> View:
        return View(self.seat.state(), self.seat.number, Random)

    def _menu(self, *, everything: bool = False) -> Menu:
        return Menu(self.seat.state(), self._view(), self.seat.mirror.narrator, everything=everything)


def say_help() -> None:
    for line in HELP.splitlines():
        say(line)


def _span(seconds: float) -> str:
    for unit, size_s in (("day", 86400), ("hour", 3600), ("minute", 60)):
        if seconds >= 2 * size_s:
            return counted(int(seconds // size_s), unit)
    return counted(max(0, round(seconds)), "second")
