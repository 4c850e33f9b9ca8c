"""A person in one game: what they are shown, and what their lines mean."""

import time
from collections.abc import Callable, Sequence
from difflib import get_close_matches
from random import Random

from rentier.bots import View
from rentier.client.seat import PlayerSeat, Question
from rentier.errors import InputError
from rentier.reports.story.menu import menu_of
from rentier.reports.story.scene import last_call
from rentier.rules import Command, Offer, Resign
from rentier.rules.assembly import mechanics_in_words
from rentier.rules.defaults import default_command
from rentier.rules.engine import check
from rentier.rules.wording import MenuItem
from rentier.text.words import counted, fold, listed
from rentier.tools.terminal.board import say_board, say_deed, say_players
from rentier.tools.terminal.briefing import help_lines, how_it_is_won, how_sums_are_typed
from rentier.tools.terminal.live_story import RECENT, LiveStory
from rentier.tools.terminal.menu import MenuScreen, is_on_enter, label, ways_to_name_a_square
from rentier.tools.terminal.names import read_any_square, read_number
from rentier.tools.terminal.screen import say, say_lines
from rentier.tools.terminal.typed_moves import VERBS, read_move, verbs_of

QUITTING = ("quit", "exit", "q")
_HURRY_S = 3600


class Dialogue:
    def __init__(self, seat: PlayerSeat) -> None:
        self.seat, self.story = seat, LiveStory(seat.mirror)
        self.deadline = 0.0  # of the question, by time.monotonic
        self.time_up: float | None = None  # likewise: when the host will call time, if it will
        self._urgent_told: MenuItem | None = None
        self._shown: Question | None = None
        self._choices: list[MenuItem] = []
        self._unconfirmed: Command | None = None
        self._queries: dict[str, Callable[[str], None]] = {
            "board": lambda rest: say_board(self._view(), seat.mirror.narrator),
            "players": lambda rest: say_players(seat.mirror.state, self._view(), seat.mirror.narrator),
            "deed": self._say_deed,
            "more": lambda rest: self._say_choices(everything=True),
            "story": lambda rest: self.story.retell(read_number(rest) or RECENT),
            "time": lambda rest: say(self.time_in_words() + self._time_limit()),
            "help": lambda rest: say_lines(help_lines(self._view(), seat.mirror.state.rules.wording.usage)),
            "?": lambda rest: self._queries["help"](rest),
        }

    @property
    def has_news(self) -> bool:
        is_asked_anew = self.seat.question not in (None, self._shown)
        return self.story.has_news or is_asked_anew or self._urgent() not in (None, self._urgent_told)

    def _items(self) -> Sequence[MenuItem]:
        return menu_of(self.seat.state(), self.seat.number).items

    def _urgent(self) -> MenuItem | None:
        """What the person could do just now without being asked, and soon no more."""
        return next((item for item in self._items() if item.section == "urgent" and self.seat.is_settled), None)

    def introduce(self) -> None:
        view = self._view()
        say(f"{how_it_is_won(view)} Type help for the commands.")
        say_lines(mechanics_in_words(view.edition, view.options))

    def show_news(self) -> bool:
        """Returns whether it has called for an urgent move, which comes with no question."""
        self.story.tell_news()
        question, urgent, told = self.seat.question, self._urgent(), self._urgent_told
        self._urgent_told = urgent
        if question != self._shown or (told and not urgent):
            self._choices = []
            if not isinstance(self._unconfirmed, Resign):
                self._unconfirmed = None
        self._shown = question
        if question:
            say()
            say_lines(self._menu().question(question.answers))
            hurry = f" {self.time_in_words()}" if self.deadline - time.monotonic() < _HURRY_S else ""
            say(self._menu().cash_in_words() + hurry)
            self._say_choices(everything=False)
        elif urgent and urgent != told:
            self._choices, self._unconfirmed = [urgent], None
            say()
            say(f"{label(urgent, self._view())}: press Enter now!")
            return True
        return False

    def time_in_words(self) -> str:
        if self.seat.question is None:
            return f"Your clock is not running. {self.waiting_in_words()}"
        command = default_command(self.seat.mirror.state)
        default = label(next(item for item in self._items() if item.command == command), self._view())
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
        elif verb in self._queries:
            self._queries[verb](rest)
        elif verb in VERBS:
            self._propose(read_move(verb, rest, self._view(), self._items()))
        else:
            self._play(self._choice(line))

    def _choice(self, line: str) -> Command:
        choices, number = self._choices, read_number(line)
        if line and number is None:
            close = get_close_matches(line.partition(" ")[0], [*verbs_of(self._view()), *self._queries, *QUITTING], n=1)
            raise InputError(f"{line[:40]!r} is not a command; {f'did you mean {close[0]}?' if close else 'try help.'}")
        if not choices:
            raise InputError(self.waiting_in_words())
        if number is None and is_on_enter(choices[0]):
            return choices[0].command
        if number and number <= len(choices):
            return choices[number - 1].command
        ways = [f"bid {number or 'AMOUNT'}"] if self._view().legal.bids else ways_to_name_a_square(choices)
        other = "".join(f", or {way}" for way in ways)
        raise InputError(f"Type {f'a number from 1 to {len(choices)}' if choices[1:] else '1'}{other}.")

    def _propose(self, command: Command) -> None:
        """What cannot be undone, and is easy to mistype, is read back first."""
        self._require_legal(command)
        if isinstance(command, Offer):
            say_lines(self._menu().trade(command.give, command.get))
            if command.give.cash or command.get.cash:
                say_lines(how_sums_are_typed(self._view()))
            say(f"Send this offer to {self._view().players[command.to].name}? Type yes or no.")
        elif isinstance(command, Resign):
            say("Give up this game for good? Type yes or no.")
        else:
            self._play(command)
            return
        self._unconfirmed = command

    def _play(self, command: Command) -> None:
        needs_no_prompt = command in (Resign(), *(item.command for item in self._items() if item.section == "urgent"))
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
        say_lines(menu.lines())

    def _say_deed(self, name: str) -> None:
        view = self._view()
        say_deed(view, read_any_square(name, view) if name else view.auction.square if view.auction else view.me.at)

    def _view(self) -> View:
        return View(self.seat.state(), self.seat.number, Random)

    def _menu(self, *, everything: bool = False) -> MenuScreen:
        return MenuScreen(self.seat.state(), self._view(), self.seat.mirror.narrator, everything=everything)


def _span(seconds: float) -> str:
    for unit, size_s in (("day", 86400), ("hour", 3600), ("minute", 60)):
        if seconds >= 2 * size_s:
            return counted(int(seconds // size_s), unit)
    return counted(max(0, round(seconds)), "second")
