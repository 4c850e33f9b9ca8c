"""Says which stored games a command's answer covers, since a token may see only some of them."""

from dataclasses import dataclass, field

from rentier.audit.log_reader import LogReader
from rentier.cli.directing.access import DirectorAccess
from rentier.text.words import counted, some_of
from rentier.v1.identity_pb2 import ROLE_DIRECTOR, ROLE_OPERATOR


@dataclass
class Coverage:
    """As it is made, it says that nothing was left out."""

    event: str = ""  # the only one that the token sees
    public_only: bool = False
    hidden: list[str] = field(default_factory=list)  # games of a duplicate table that is still in play

    def note_listing(self, log_reader: LogReader, access: DirectorAccess) -> None:
        """Call it when the answer comes from a list of all games."""
        from rentier.cli.directing.routes import reads_with_a_token  # it loads the services

        if reads_with_a_token(access):
            grant = log_reader.grant()
            self.event = grant.event_id
            self.public_only = not grant.event_id and grant.role not in (ROLE_DIRECTOR, ROLE_OPERATOR)

    @property
    def is_complete(self) -> bool:
        return not (self.event or self.public_only or self.hidden)

    def as_json(self) -> dict[str, object]:
        limits = {"event": self.event or None, "public_only": self.public_only, "hidden": self.hidden}
        return {"complete": self.is_complete, **limits}

    def sentences(self) -> list[str]:
        """None if it is complete."""
        found = []
        if self.event or self.public_only:
            seen = f"the event {self.event}" if self.event else "public events"
            found.append(f"Of the server's games this covers only those of {seen}, as the token lists no others.")
        if self.hidden:
            games = f"{counted(len(self.hidden), 'game')} ({some_of(self.hidden, 3)})"
            found.append(f"This leaves out {games}, hidden from the token until their duplicate table ends.")
        return found
