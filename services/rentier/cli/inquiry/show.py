"""`rentier show`."""

from rentier.audit.replay import Replay
from rentier.cli.directing.access import Access
from rentier.cli.inquiry.targets import reading, record_at
from rentier.cli.terminal import say, say_json, say_table
from rentier.rules import Player, Position
from rentier.story import counted


def run(target: str, at: int | None, access: Access, as_json: bool) -> None:
    with reading(target, access) as records:
        shown = records[: record_at(at, records, target) + 1]
        replay = Replay(records[0].opening)
        for record in shown:
            _, events = replay.apply(record)
    position = Position(replay.state)
    if as_json:
        say_json(position.as_dict())
        return
    last = shown[-1]
    say(f"Game {last.game_id}, after record {last.seq} of {records[-1].seq}, in round {position.round}:")
    for event in events:
        say(f"  {replay.narrator.tell(event)}")
    say()
    _say_board(position)
    say()
    players = position.players
    say_table(["Player", "Cash", "Worth", "Where", "Jail cards"], [_player_row(position, each) for each in players])
    say()
    say(f"The bank has {counted(position.bank_houses, 'house')} and {counted(position.bank_hotels, 'hotel')}.")
    if last.closing.halt_reason:
        say(f"The game was halted: {last.closing.halt_reason}")
    elif position.outcome:
        say(f"The game is over, and {players[position.outcome.ranking[0]].name} has won.")
    else:
        say(f"The game waits for {', '.join(players[seat].name for seat in position.awaited)}: {position.waiting}.")


def _say_board(position: Position) -> None:
    rows: list[list[str | int]] = []
    for number, square in enumerate(position.squares):
        owner = position.owner(number)
        here = ", ".join(player.name for player in position.players if player.at == number and not player.out)
        holder = "" if owner is None else position.players[owner].name
        rows.append([number, square.name, holder, _condition(position, number), here])
    say_table(["", "Square", "Owner", "Deed", "Tokens"], rows)


def _condition(position: Position, square: int) -> str:
    built = position.buildings(square)
    if built > position.options.houses_per_hotel:
        return "hotel"
    return counted(built, "house") if built else "mortgaged" * position.is_mortgaged(square)


def _player_row(position: Position, player: Player) -> list[str | int]:
    where = "out" if player.out else "in jail" if player.jailed else position.squares[player.at].name
    return [player.name, player.cash, player.worth, where, len(player.cards)]
