"""What a process gives to the services that it makes."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rentier.bots.roster import Listing
from rentier.notification.webhook_client import WebhookClient
from rentier.platform.clock import Clock
from rentier.platform.log import Log
from rentier.platform.runtime.database import Database
from rentier.records.keys import Keyring

if TYPE_CHECKING:  # a command that has nothing to do with outside players starts sooner without these
    from rentier.gateway.limits import Limits
    from rentier.platform.tokens import Tokens


@dataclass(frozen=True)
class Public:
    """What it takes to deal with outside players. A process that only hosts bots or answers a query has none of it."""

    tokens: "Tokens"
    limits: "Limits | None" = None
    webhook_client: WebhookClient | None = None


@dataclass(frozen=True)
class Resources:
    log: Log
    database: Database
    keys: Keyring
    roster: Mapping[str, Listing]
    clock: Clock
    random_bytes: Callable[[int], bytes]
    games_at_once: int
    public: Public | None
