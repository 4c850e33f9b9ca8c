"""`rentier tournament run` on the embedded log, start-up included."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.figures import Figure
from benchmarks.hosted.stored import stored_in
from benchmarks.measure import measure, write_sheet
from benchmarks.peer import peer_turns_per_cpu_second

_FIELDS = {"1,000 buyers": (1000, ["buyer"]), "200 mixed bots": (200, ["trader", "buyer", "cautious", "random"])}


def speed_and_size(folder: Path, yardstick: Path | None) -> Iterator[Figure]:
    for title, (entrants, bots) in _FIELDS.items():
        call = ["tournament", "run", write_sheet(folder, entrants, bots), "--rounds", 3, "--seed", 1, "--data"]
        before = peer_turns_per_cpu_second(yardstick)
        run = measure(*call, folder / title)
        peer = (before + peer_turns_per_cpu_second(yardstick)) / 2
        stored, like_the_peers = stored_in(folder / title), bots == ["buyer"]
        yield Figure(f"{title}: seconds", run.wall_s)
        yield Figure(f"{title}: peak MB", run.peak_mb, most=300)
        yield Figure(f"{title}: turns per CPU-second", stored.turns / run.cpu_s)
        yield Figure(f"{title}: times the peer", stored.turns / run.cpu_s / peer, least=0.4 * like_the_peers)
        yield Figure(f"{title}: bytes a turn in the embedded log", stored.log_bytes / stored.turns, most=400)
        yield Figure(f"{title}: bytes a turn, exported", stored.exported_bytes / stored.turns, most=400)
        if like_the_peers:
            shared = measure(*call, folder / "shared", "--jobs", 2)
            if shared.answer != run.answer:
                raise SystemExit("Two jobs give another result than one.")
            yield Figure(f"{title}: two jobs against one", run.wall_s / shared.wall_s, least=1.6)
