"""The terminal's main loop: it takes news from the server and lines from the keyboard until the event is over."""

import sys
import time
from queue import Empty, SimpleQueue

from rentier.client import Client, Result
from rentier.client.client import stream_of
from rentier.client.play_stream import Ended
from rentier.client.seat import PlayerSeat
from rentier.errors import RentierError
from rentier.platform.console import say_table
from rentier.reports.story.money import cell_of
from rentier.text.words import fold, listed
from rentier.tools.terminal.briefing import help_lines
from rentier.tools.terminal.dialogue import QUITTING, Dialogue
from rentier.tools.terminal.keyboard import Keyboard, Typed
from rentier.tools.terminal.report import in_words, look_for_changes, say_changes
from rentier.tools.terminal.screen import say, say_lines
from rentier.v1.play_pb2 import GameUpdate, PlayResponse

_IDLE_S = 1.0
_REMINDER_S = 10
# The next game's clock may be running meanwhile.
_RESULTS_S = 5


class TerminalSession:
    def __init__(self, client: Client, event: str, way_back: str) -> None:
        self.results: list[Result] = []
        self._client, self._way_back = client, way_back
        self._inbox: SimpleQueue[PlayResponse | Ended | Typed] = SimpleQueue()
        self._stream = stream_of(client, event, self._inbox.put)
        self._keyboard = Keyboard(self._inbox.put)
        self._games: dict[str, Dialogue] = {}  # the first is the one on the screen
        self._is_reading = self._has_cursor = self._idle_is_noted = self._is_reminded = False

    def run(self) -> bool:
        """Returns whether the event is over."""
        try:
            with self._stream:
                if self._until_the_end():
                    return True
        except KeyboardInterrupt:
            self._say_goodbye()
            raise
        self._say_goodbye()
        return False

    def _until_the_end(self) -> bool:
        while True:
            if self._inbox.empty():
                self._show()
            try:
                news = self._inbox.get(timeout=_IDLE_S)
            except Empty:
                self._note_idle()
                continue
            if isinstance(news, Ended):
                if news.error:
                    self._leave_the_line()
                    raise news.error
                self._show_results()
                say_changes(self.results, self._as_they_count(self.results))
                return True
            if isinstance(news, PlayResponse):
                self._take(news)
            elif news.line is None or not self._hear(news.line):
                return False

    def _current(self) -> Dialogue | None:
        return next(iter(self._games.values()), None)

    def _take(self, frame: PlayResponse) -> None:
        for outcome in frame.outcomes:
            if game := self._games.get(outcome.game_id):
                game.seat.take_outcome(outcome)
            if outcome.refusal:
                self._interject(f"That was not played. {outcome.refusal}")
        for update in frame.updates:
            if game := self._games.get(update.game_id) or self._open_game(update):
                game.seat.take_update(update, game.story.note)
        for prompt in frame.prompts:
            if game := self._games.get(prompt.game_id):
                game.seat.take_prompt(prompt)
                game.deadline, self._is_reminded = time.monotonic() + prompt.time_left_ms / 1000, False
                time_up_ms = prompt.position.time_up_ms
                game.time_up = game.deadline + (time_up_ms - prompt.deadline_ms) / 1000 if time_up_ms else None

    def _open_game(self, update: GameUpdate) -> Dialogue | None:
        if not update.entries or any(result.game_id == update.game_id for result in self.results):
            return None
        self._games[update.game_id] = game = Dialogue(PlayerSeat(update, self._stream.send))
        state = game.seat.mirror.state
        rivals = [player.name for player in state.players]
        me = rivals.pop(update.seat)
        self._interject(f"Game {update.game_id}: you are {me}, against {listed(rivals)}.")
        game.introduce()
        return game

    def _show(self) -> None:
        self._show_results()
        game = self._current()
        is_asked = game is not None and game.seat.question is not None
        if game and game.has_news:
            self._leave_the_line()
            is_urgent = game.show_news()
            # Talk of waiting would only bury the call to act.
            is_asked, self._idle_is_noted = is_asked or is_urgent, is_urgent
        # A script's next line is for the next question, but a person may look around while they wait.
        if is_asked or (self._keyboard.is_a_person and (game is None or game.seat.is_settled)):
            if not self._is_reading:
                self._keyboard.want_a_line()
            self._is_reading = True
            if not self._has_cursor and (is_asked or self._idle_is_noted):
                print("> ", end="")
                self._has_cursor = True
        sys.stdout.flush()

    def _show_results(self) -> None:
        while (game := self._current()) and game.seat.over:
            self._leave_the_line()
            game.story.tell_news()
            ended = self._games.pop(game.seat.game_id).seat.result()
            *earlier, result = self._as_they_count([*self.results, ended])
            say_changes(self.results, earlier)
            self.results.append(result)
            self._idle_is_noted = False
            say()
            if result.ranking and not result.note:
                places = enumerate(zip(result.ranking, result.worth, strict=True), start=1)
                edition = game.seat.mirror.state.edition
                rows: list[list[str | int]] = [[at, name, cell_of(edition, worth)] for at, (name, worth) in places]
                say_table(["Place", "Player", "Cash" if "first_broke" in edition.mechanics else "Worth"], rows)
            say(in_words(result))

    def _as_they_count(self, results: list[Result]) -> list[Result]:
        try:
            return self._client.current_results(results, patience_s=_RESULTS_S)
        except RentierError as error:
            self._interject(f"{error} A director may have given another result than is shown.")
            return results

    def _note_idle(self) -> None:
        game = self._current()
        if game and game.seat.question:
            if game.deadline - time.monotonic() < _REMINDER_S and not self._is_reminded:
                self._is_reminded = True
                self._interject(game.time_in_words())
        elif not self._idle_is_noted:
            self._idle_is_noted = True
            self._interject(game.waiting_in_words() if game else "Waiting for a game to begin.")
            if game and game.seat.may_be_away:
                say("Your time ran out. Press Enter, so that the table knows that you are still here.")

    def _hear(self, line: str) -> bool:
        """Returns whether the person stays."""
        if self._has_cursor and not self._keyboard.is_a_person:
            say(line)
        self._is_reading = self._has_cursor = False
        if fold(line) in QUITTING:
            return False
        if game := self._current():
            if game.seat.may_be_away:
                game.seat.come_back()
            game.hear(line)
        elif fold(line) == "help":
            say_lines(help_lines(None, ()))
        else:
            say("Waiting for a game to begin.")
        return True

    def _interject(self, sentence: str) -> None:
        self._leave_the_line()
        say(sentence)

    def _leave_the_line(self) -> None:
        if self._has_cursor:
            say()
        self._has_cursor = False

    def _say_goodbye(self) -> None:
        self._leave_the_line()
        look_for_changes(self._client, self.results)
        self._interject(f"You have left the table, but not resigned. {self._way_back}")
