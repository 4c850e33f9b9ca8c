"""The schema of a ladder's file, and the request that it makes. The server fills in the defaults."""

import hashlib
from typing import Annotated

from pydantic import Field

from rentier.cli.directing.file_settings import (
    EventFile,
    Listed,
    Moment,
    PersonColumns,
    SettingsTable,
    TableSize,
    Whole,
)
from rentier.v1.ladder_log_pb2 import LadderSettings, ProgramLimits
from rentier.v1.ladder_pb2 import CreateLadderRequest

# Zero would be taken for the default.
_Figure = Annotated[Whole, Field(ge=1, le=10**9)]


class LimitSettings(SettingsTable):
    memory_mb: _Figure = 0
    cpu_s: _Figure = 0
    build_s: _Figure = 0


class LadderFile(EventFile):
    known_as = EventFile.known_as | {
        "sheet": "roster",
        "sheet_encoding": "roster_encoding",
        "bots": "house_bots",
        "quota": "submissions_per_day",
        "final": "final_rounds",
        "registration": "open_to_code",
    }

    roster: str = ""
    roster_encoding: str | None = None
    columns: PersonColumns = PersonColumns()
    open_to_code: bool | None = None

    deadline: Moment = 0
    submissions_per_day: _Figure = 0
    limits: LimitSettings = LimitSettings()

    house_bots: Annotated[list[str], Listed] = Field(default=[], min_length=1)
    table_size: TableSize = 0
    cores: _Figure = 0
    enough_games: _Figure = 0
    final_rounds: _Figure = 0

    def request(self) -> CreateLadderRequest:
        """Its id follows from the settings, so the same ones name the same ladder, whatever the roster says."""
        settings = LadderSettings(
            deadline_ms=self.deadline,
            submissions_per_day=self.submissions_per_day,
            cores=self.cores,
            table_size=self.table_size,
            final_rounds=self.final_rounds,
            enough_games=self.enough_games,
            limits=ProgramLimits(**self.limits.model_dump()),
            open_to_code=self.open_to_code,
        )
        request = CreateLadderRequest(setup=self._setup(bots=self.house_bots), settings=settings)
        request.request_id = hashlib.sha256(request.SerializeToString(deterministic=True)).hexdigest()
        return request
