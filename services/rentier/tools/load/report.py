"""What a run found, in words or as JSON."""

from dataclasses import asdict, dataclass

from rentier.platform.console import say, say_json
from rentier.text.words import counted
from rentier.tools.load.measuring import Span
from rentier.tools.load.plan import LoadPlan
from rentier.tools.load.run import LoadCounts
from rentier.tools.load.verification import Verification

_PERCENTILES = {"p50": 50, "p90": 90, "p99": 99, "p99.9": 99.9, "max": 100}
_FAULTS_SHOWN = 10


@dataclass(frozen=True)
class LoadReport:
    """`stall` says what was still waiting when the run gave up."""

    plan: LoadPlan
    span: Span
    counts: LoadCounts
    stall: str
    verification: Verification | None

    @property
    def ok(self) -> bool:
        return not self.stall and not (self.verification and self.verification.faults)

    def say_as_json(self) -> None:
        shape, span, counts = self.plan.shape, self.span, self.counts
        asked = {"games": shape.games, "seats": shape.seats, "connections": shape.connections, "rate": self.plan.rate}
        asked["orders"] = self.plan.orders
        speed = {"moves_per_s": span.moves / span.seconds, "acknowledgement_ms": self._percentiles()}
        speed["longest_pause_s"] = counts.longest_pause_s
        trouble = {"refusals": counts.refusals, "reconnections": counts.reconnections, "stall": self.stall or None}
        verified = self.verification and asdict(self.verification)
        say_json({**asked, **asdict(span), **speed, **trouble, "verified": verified, "ok": self.ok})

    def say_in_words(self) -> None:
        shape, span, counts = self.plan.shape, self.span, self.counts
        pace = f"at {counted(self.plan.rate, 'move')} a second" if self.plan.rate else "flat out"
        say(f"{counted(shape.games, 'game')} of {shape.seats} on {shape.connections:,} connections, {pace}.")
        say(f"Moves: {span.moves:,} in {span.seconds:.1f} s, or {span.moves / span.seconds:,.0f} a second.")
        if self.plan.orders:
            say("Those that standing orders played are not counted.")
        say(f"Bids and passes among them: {span.bids:,}. Games finished: {span.games_over:,}.")
        if self.plan.rate:
            say(f"Moves that were due and not yet sent at the end: {span.owed:,}.")
        if times := [f"{name} {ms:,.1f}" for name, ms in self._percentiles().items() if ms is not None]:
            say(f"From command to acknowledgement, in ms: {', '.join(times)}.")
        say(f"The longest pause between two moves of a game: {counts.longest_pause_s:,.1f} s.")
        refusals = ", ".join(f"{count:,} {code}" for code, count in counts.refusals.most_common())
        say(f"Refusals: {refusals or 'none'}. Reconnections: {counts.reconnections:,}.")
        if self.stall:
            say(self.stall)
        if verification := self.verification:
            checked = f"{counted(verification.moves, 'acknowledged move')} in {counted(verification.games, 'game')}"
            verdict = counted(verification.fault_count, "fault") if verification.faults else "each is in its log once"
            say(f"Verified {checked}, and audited {verification.audited}: {verdict}.")
            if self.plan.orders:
                given, played = counted(verification.orders, "change"), counted(verification.moves_by_order, "move")
                say(f"Also checked: {given} of standing orders, and {played} played by them.")
            for fault in verification.faults[:_FAULTS_SHOWN]:
                say(f"  {fault}")

    def _percentiles(self) -> dict[str, float | None]:
        return {name: self.counts.delays.percentile_ms(percent) for name, percent in _PERCENTILES.items()}
