"""A person in one game: what they are shown, and what their lines mean."""

import time
from collections.abc import Callable
from difflib import get_close_matches
from random import Random

from rentier.bots import View
from rentier.client.seat import Question, Seat
from rentier.errors import InputError
from rentier.reports.story.scene import last_call
from rentier.rules import Claim, ClaimArose, Command, Offer, Resign
from rentier.rules.defaults import default_command
from rentier.rules.engine import check
from rentier.text.words import counted, fold, listed
from rentier.tools.terminal.board import say_board, say_deed, say_players
from rentier.tools.terminal.briefing import help_lines, how_it_is_won, how_sums_are_typed, what_differs
from rentier.tools.terminal.live_story import RECENT, LiveStory
from rentier.tools.terminal.menu import ON_ENTER, Menu
from rentier.tools.terminal.screen import say
from rentier.tools.terminal.typed_moves import VERBS, read_move, read_number, read_square

QUITTING = ("quit", "exit", "q")
_HURRY_S = 3600


class Dialogue:
    def __init__(self, seat: Seat) -> None:
        self.seat, self.tale = seat, LiveStory(seat.mirror)
        self.deadline = 0.0  # of the question, by time.monotonic
        self.time_up: float | None = None  # likewise: when the host will call time, if it will
        self._claim_told: ClaimArose | None = None
        self._shown: Question | None = None
        self._choices: list[Command] = []
        self._unconfirmed: Command | None = None
        self._looks: dict[str, Callable[[str], None]] = {
            "board": lambda rest: say_board(self._view(), seat.mirror.narrator),
            "players": lambda rest: say_players(self._view(), seat.mirror.narrator),
            "deed": self._say_deed,
            "more": lambda rest: self._say_choices(everything=True),
            "story": lambda rest: self.tale.retell(read_number(rest) or RECENT),
            "time": lambda rest: say(self.time_in_words() + self._time_limit()),
            "help": lambda rest: say_help(self._view()),
            "?": lambda rest: say_help(self._view()),
        }

    @property
    def has_news(self) -> bool:
        return self.tale.has_news or self.seat.question not in (None, self._shown) or self._has_a_new_claim()

    @property
    def claim(self) -> ClaimArose | None:
        """The newest rent that the person could claim just now."""
        state = self.seat.mirror.state
        mine = [claim for claim in state.claims if claim.owner == self.seat.number]
        return mine[-1] if mine and state.is_at_ease and self.seat.is_settled else None

    def introduce(self) -> None:
        view = self._view()
        say(f"{how_it_is_won(view)} Type help for the commands.")
        for sentence in what_differs(view):
            say(sentence)

    def show_news(self) -> bool:
        """Returns whether it has called for a claim, which comes with no question."""
        self.tale.tell_news()
        question, calls_for_a_claim = self.seat.question, self._has_a_new_claim()
        self._claim_told = self.claim or self._claim_told
        if question != self._shown or (self._choices[:1] == [Claim()] and not self.claim):
            self._choices = []
            if not isinstance(self._unconfirmed, Resign):
                self._unconfirmed = None
        self._shown = question
        if question:
            say()
            for line in self._menu().question(question.answers):
                say(line)
            hurry = f" {self.time_in_words()}" if self.deadline - time.monotonic() < _HURRY_S else ""
            say(self._menu().purse() + hurry)
            self._say_choices(everything=False)
        elif calls_for_a_claim:
            self._choices, self._unconfirmed = [Claim()], None
            say()
            say(f"{self._menu().label(Claim())}: press Enter now!")
        return calls_for_a_claim and not question

    def _has_a_new_claim(self) -> bool:
        claim = self.claim
        return claim is not None and claim is not self._claim_told

    def time_in_words(self) -> str:
        if self.seat.question is None:
            return f"Your clock is not running. {self.waiting_in_words()}"
        default = self._menu().label(default_command(self.seat.mirror.state))
        return f'In {_span(self.deadline - time.monotonic())}, "{default}" is played for you.'

    def _time_limit(self) -> str:
        view = self._view()
        if view.time_up:
            return f" {last_call(view)}"
        return f" Time is called in about {_span(self.time_up - time.monotonic())}." if self.time_up else ""

    def waiting_in_words(self) -> str:
        view = self._view()
        if view.me.out:
            return "You are out, and the others play on."
        owners = [view.players[claim.owner].name for claim in view.claims if claim.debtor == view.me.seat]
        if owners and view.awaited == (view.me.seat,):
            return f"Waiting a moment, in case {owners[-1]} claims the rent."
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
            self._propose(read_move(verb, rest, self._view(), self.seat.mirror.narrator))
        else:
            self._play(self._choice(line))

    def _choice(self, line: str) -> Command:
        choices, number = self._choices, read_number(line)
        if line and number is None:
            close = get_close_matches(line.partition(" ")[0], [*VERBS, *self._looks, *QUITTING], n=1)
            raise InputError(f"{line[:40]!r} is not a command; {f'did you mean {close[0]}?' if close else 'try help.'}")
        if not choices:
            raise InputError(self.waiting_in_words())
        if number is None and isinstance(choices[0], ON_ENTER):
            return choices[0]
        if number and number <= len(choices):
            return choices[number - 1]
        view = self._view()
        other = f", or bid {number or 'AMOUNT'}" if view.legal.bids else ", or choose NAME" * bool(view.choice)
        raise InputError(f"Type {f'a number from 1 to {len(choices)}' if choices[1:] else '1'}{other}.")

    def _propose(self, command: Command) -> None:
        """What cannot be undone, and is easy to mistype, is read back first."""
        self._require_legal(command)
        if isinstance(command, Offer):
            for line in self._menu().trade(command.give, command.get):
                say(line)
            for line in how_sums_are_typed(self._view()) if command.give.cash or command.get.cash else ():
                say(line)
            say(f"Send this offer to {self._view().players[command.to].name}? Type yes or no.")
        elif isinstance(command, Resign):
            say("Give up this game for good? Type yes or no.")
        else:
            self._play(command)
            return
        self._unconfirmed = command

    def _play(self, command: Command) -> None:
        needs_no_prompt = isinstance(command, Resign | Claim)
        if self.seat.question != self._shown and not needs_no_prompt:
            raise InputError("The game has moved while you typed, so that was not played.")
        self._require_legal(command)
        self.seat.act(command, None if needs_no_prompt else self.seat.question)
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


def say_help(view: View | None = None) -> None:
    for line in help_lines(view):
        say(line)


def _span(seconds: float) -> str:
    for unit, size_s in (("day", 86400), ("hour", 3600), ("minute", 60)):
        if seconds >= 2 * size_s:
            return counted(int(seconds // size_s), unit)
    return counted(max(0, round(seconds)), "second")
