"""Orders the versions that play, by their latest ratings."""

from rentier.domain.ladder.ratings import interval_of
from rentier.domain.ladder.state import LadderState
from rentier.v1.ladder_pb2 import LadderStanding


def standings(state: LadderState, *, of_final: bool, with_house: bool = True) -> list[LadderStanding]:
    """Equal ratings go by the earlier submission. The final's standings never have house bots."""
    tally = state.final if of_final else state.ladder
    versions = state.playing + list(state.house if with_house and not of_final else ())
    lines = [
        LadderStanding(
            player_id=state.versions[version].player_id,
            name=state.seat_of(version).name,
            house=version in state.house,
            version=version,
            submission=state.versions[version].submission,
            games=tally.games[version],
            wins=tally.wins[version],
        )
        for version in versions
    ]
    # On the ladder, a version that its entrant goes back to shows the rating that it had, until the next fit.
    known = tally.rated.ratings if of_final else [state.versions[version].rating for version in versions]
    ratings = {each.version: each for each in known if each.version}
    for line in lines:
        if rated := ratings.get(line.version):
            line.rating, (line.low, line.high) = round(rated.rating, 2), interval_of(rated)
    lines.sort(key=lambda line: (not line.HasField("rating"), -line.rating, line.version))
    for rank, line in enumerate(lines, start=1):
        line.rank = rank
    return lines
