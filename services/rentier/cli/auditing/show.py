"""`rentier show`: prints the board at any record of a game."""

from rentier.cli.auditing.result import counted_for
from rentier.cli.auditing.targets import reading, record_at
from rentier.cli.directing.access import DirectorAccess
from rentier.platform.console import say, say_json, say_table
from rentier.records.replay import Replay
from rentier.reports.story.money import cell_of
from rentier.reports.story.pieces import pieces_of
from rentier.reports.story.scene import table_in_words
from rentier.rules import Player, Position
from rentier.rules.narrator import Narrator


def run(target: str, at: int | None, access: DirectorAccess) -> None:
    with reading(target, access) as records:
        shown = records[: record_at(at, records, target) + 1]
        replay = Replay(records[0].opening)
        for record in shown:
            _, events = replay.apply(record)
    position, counted = Position(replay.state), counted_for(target, records, access)
    if access.as_json:
        say_json(position.as_dict() | counted.for_json())
        return
    last = shown[-1]
    say(f"Game {last.game_id}, after record {last.seq} of {records[-1].seq}, in round {position.round}:")
    for event in events:
        say(f"  {replay.narrator.tell(event)}")
    say()
    _say_board(position)
    say()
    players = position.players
    described = [_describe(position, player, replay.narrator) for player in players]
    say_table(list(described[0]), [list(each.values()) for each in described])
    say()
    for sentence in table_in_words(position, replay.narrator):
        say(sentence)
    if last.closing.halt_reason:
        say(f"The game was halted: {last.closing.halt_reason}")
    elif position.outcome and (counted.is_overruled or counted.caveat):
        say(f"The game is over, and on the board {players[position.outcome.ranking[0]].name} came first.")
    elif position.outcome:
        say(f"The game is over, and {players[position.outcome.ranking[0]].name} has won.")
    else:
        say(f"The game waits for {', '.join(players[seat].name for seat in position.awaited)}: {position.waiting}.")
    counted.say()


def _say_board(position: Position) -> None:
    rows: list[list[str | int]] = []
    fortunes, pieces = position.fortunes, pieces_of(position)
    for number, square in enumerate(position.squares):
        owner = position.owner(number)
        here = ", ".join(player.name for player in position.players if player.at == number and not player.out)
        holder = "" if owner is None else position.players[owner].name
        condition = pieces.condition_in_table(number) or "a card waits" * (number in fortunes)
        rows.append([number, square.name, *pieces.figures(number).values(), holder, condition, here])
    say_table(["", "Square", *pieces.figures(0), "Owner", "Deed", "Tokens"], rows)


def _describe(position: Position, player: Player, narrator: Narrator) -> dict[str, str | int]:
    edition, options = position.edition, position.options
    cells: dict[str, str | int] = {
        "Player": player.name,
        "Cash": cell_of(edition, player.cash),
        "Worth": cell_of(edition, player.worth),
        "Where": "out" if player.out else "in jail" if player.jailed else position.squares[player.at].name,
        "Jail cards": len(player.cards),
    }
    if "levels" in edition.mechanics:
        cells["Level"] = player.level
    if options.speed_die or options.lap_before_buying:
        cells["First lap"] = "done" if player.lapped else "not yet"
    if "towers" not in edition.mechanics and any(each.kept for each in position.players):
        cells["Other cards"] = ", ".join(map(narrator.held, player.kept))
    return cells
