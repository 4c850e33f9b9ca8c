"""The schema of a tournament's file, and the request that it makes. The server checks the rest."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any, ClassVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, InstanceOf, model_validator

from rentier.cli.directing.times import moment_ms, span_ms
from rentier.domain.editions.choosing import settings_in
from rentier.domain.editions.writing import name_or_text
from rentier.domain.pairing.formats import FORMATS, STAGE_FORMATS
from rentier.domain.pairing.stages import MOST_ROUNDS
from rentier.domain.pairing.tie_breaks import TIE_BREAKS
from rentier.reports.sheets import limits
from rentier.rules.edition import Edition
from rentier.rules.presets import HOSTED_MAX_ROUNDS, PRESETS
from rentier.v1 import game_pb2, tournament_pb2
from rentier.v1.lobby_pb2 import CreateTournamentRequest, Setup


class UnknownWordError(ValueError):
    def __init__(self, word: str, known: tuple[str, ...]) -> None:
        super().__init__(word)
        self.word, self.known = word, known


def _one_of(*known: str) -> AfterValidator:
    def check(given: str) -> str:
        if (word := given.casefold()) not in known:
            raise UnknownWordError(given, known)
        return word

    return AfterValidator(check)


def _no_truth_value(given: object) -> object:
    if isinstance(given, bool):
        raise ValueError("must be a whole number")
    return given


def _as_a_list(given: object) -> object:
    return given if isinstance(given, list) else [given]


Whole = Annotated[int, BeforeValidator(_no_truth_value)]
_Points = Annotated[Whole, Field(ge=0, le=1_000_000)]
_Round = Annotated[Whole, Field(ge=0, le=MOST_ROUNDS)]
_Count = Annotated[Whole, Field(ge=0, le=limits.ENTRANTS)]
TableSize = Annotated[Whole, Field(ge=2, le=6)]
_Span = Annotated[int, BeforeValidator(span_ms)]
Moment = Annotated[int, BeforeValidator(lambda given: 0 if given == "" else moment_ms(given))]
Listed = BeforeValidator(_as_a_list)


class SettingsTable(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, str_strip_whitespace=True, coerce_numbers_to_str=True)


class ClockSettings(SettingsTable):
    preset: Annotated[str, _one_of("bots", "live", "days")] = ""
    decision: _Span | None = None
    bank: _Span | None = None
    no_show: _Span | None = None
    actions_per_turn: Annotated[Whole, Field(ge=0, le=1_000_000)] | None = None

    @model_validator(mode="before")
    @classmethod
    def _a_word_is_a_preset(cls, given: Any) -> Any:
        return {"preset": given} if isinstance(given, str) else given


class StageSettings(SettingsTable):
    format: Annotated[str, _one_of(*STAGE_FORMATS)]
    rounds: _Round = 0
    table_size: TableSize = 0
    cut: _Count = 0
    advance: Annotated[Whole, Field(ge=0, le=5)] = 0
    carry: bool = False


class PersonColumns(SettingsTable):
    """Headings in the sheet."""

    name: str | None = None
    first: str | None = None
    last: str | None = None
    id: str | None = None
    email: str | None = None

    def choices(self, typed: Sequence[str]) -> list[str]:
        """Each as in "name=Student". Those from the command line replace the file's."""
        replaced = {each.partition("=")[0].strip().casefold() for each in typed}
        given = self.model_dump(exclude_none=True, exclude=replaced)
        return [*(f"{what}={heading}" for what, heading in given.items()), *typed]


class ColumnSettings(PersonColumns):
    bot: str | None = None
    club: str | None = None
    rating: str | None = None


class EventFile(SettingsTable):
    """What a ladder's file has too."""

    # Likely wrong keys, and the key that was meant.
    known_as: ClassVar[dict[str, str]] = {"title": "name", "column": "columns"}

    name: Annotated[str, Field(max_length=limits.NAME_CHARACTERS)] = ""
    rules: Annotated[str, _one_of(*PRESETS)] = ""
    edition: InstanceOf[Edition] | None = None
    options: dict[str, object] = {}
    max_rounds: Annotated[Whole, Field(ge=0, le=HOSTED_MAX_ROUNDS)] = 0
    clock: ClockSettings = ClockSettings()
    private: bool = False

    @staticmethod
    def clashes_in(settings: Mapping[str, Any]) -> Iterable[str]:
        """Faults that lie between settings. They are sought in the bare file, so as to be told with all the others."""
        return ()

    def _setup(self, **more: Any) -> Setup:
        clock = game_pb2.Clock(
            preset=self.clock.preset,
            decision_ms=self.clock.decision,
            bank_ms=self.clock.bank,
            no_show_ms=self.clock.no_show,
            actions_per_turn=self.clock.actions_per_turn,
        )
        edition, edition_toml = name_or_text(self.edition) if self.edition else ("", "")
        return Setup(
            name=self.name,
            rules=self.rules,
            edition=edition,
            edition_toml=edition_toml,
            options=sorted(settings_in(self.options)),
            max_rounds=self.max_rounds,
            clock=clock,
            private=self.private,
            **more,
        )


class TournamentFile(EventFile):
    known_as = EventFile.known_as | {
        "unrated": "rated",
        "registration_closed": "registration",
        "protest_ms": "protest_time",
    }

    format: Annotated[str, _one_of(*FORMATS)] = ""
    stage: Annotated[list[StageSettings], Listed] = []
    rounds: _Round = 0
    table_size: TableSize = 0
    seeding: Annotated[str, _one_of("lot", "rating")] = ""
    points: dict[TableSize, list[_Points]] = {}
    tie_breaks: Annotated[list[Annotated[str, _one_of(*TIE_BREAKS)]], Listed] = []
    rated: bool = True
    seed: str | None = None

    sheet: str = ""
    sheet_encoding: str | None = None
    columns: ColumnSettings = ColumnSettings()
    bots: Annotated[list[str], Listed] = []
    registration: Annotated[str, _one_of("open", "closed")] = "open"
    seats: _Count = 0
    check_in: bool = False
    last_entry_round: _Round = 0
    missed_round_points: _Points = 0
    pseudonyms: bool = False

    games_at_once: _Count = 0
    manual: bool = False
    round_starts: Annotated[list[Moment], Listed] = []
    protest_time: _Span = 0
    request_id: Annotated[str, Field(max_length=64)] = ""

    def request(self) -> CreateTournamentRequest:
        """Its id follows from the settings, so the same ones name the same tournament, whatever the sheet says."""
        request = CreateTournamentRequest(
            setup=self._setup(pseudonyms=self.pseudonyms, bots=self.bots, seed=self.seed),
            rounds=self.rounds,
            seats=self.seats,
            format=self.format,
            points=[tournament_pb2.PointsTable(by_place=places) for _, places in sorted(self.points.items())],
            tie_breaks=self.tie_breaks,
            regulations=self._regulations(),
            registration_closed=self.registration == "closed",
        )
        digest = hashlib.sha256(request.SerializeToString(deterministic=True)).hexdigest()
        request.request_id = self.request_id or digest
        return request

    @staticmethod
    def clashes_in(settings: Mapping[str, Any]) -> Iterable[str]:
        if settings.get("stage"):
            for key in ("format", "rounds", "table_size"):
                if key in settings:
                    yield f"{key} cannot stand beside [[stage]] tables, each of which has its own."
        points = settings.get("points")
        for size, places in points.items() if isinstance(points, dict) else ():
            if size in set("23456") and isinstance(places, list) and len(places) != int(size):
                yield f"points.{size} must have {size} figures, one for each place, not {len(places)}."

    def _regulations(self) -> tournament_pb2.Regulations:
        return tournament_pb2.Regulations(
            stages=[tournament_pb2.Stage(**stage.model_dump()) for stage in self.stage],
            table_size=self.table_size,
            last_entry_round=self.last_entry_round,
            missed_round_points=self.missed_round_points,
            check_in=self.check_in,
            games_at_once=self.games_at_once,
            manual=self.manual,
            round_starts_ms=self.round_starts,
            protest_ms=self.protest_time,
            seeding=self.seeding,
            unrated=not self.rated,
        )
