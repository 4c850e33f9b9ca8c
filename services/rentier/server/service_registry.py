"""The one place where a service is registered: its name, how it is made, and what it needs.

A service's module is imported only when the service is made, so that `rentier --help` and short commands start quickly.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic, TypeVar, cast

if TYPE_CHECKING:
    from rentier.account.service import AccountService
    from rentier.archive.service import ArchiveService
    from rentier.auction.service import AuctionService
    from rentier.bank.service import BankService
    from rentier.game.service import GameService
    from rentier.gateway.service import GatewayService
    from rentier.ladder.service import LadderService
    from rentier.notification.service import NotificationService
    from rentier.platform.runtime.service import Service
    from rentier.server.operator import Operator
    from rentier.server.resources import Resources
    from rentier.tournament.service import TournamentService

_S = TypeVar("_S", bound="Service", covariant=True)


@dataclass(frozen=True)
class ServiceRegistration(Generic[_S]):
    """As an attribute of a `ServiceSet`, it reads as the service itself."""

    make: Callable[[ServiceSet, Resources], _S]
    keeps_tables: bool
    needs_keys: bool
    only_for_outside_players: bool

    def __get__(self, services: ServiceSet, owner: type) -> _S:
        return cast("_S", services.find(self.make.__name__))


def _service(
    *, keeps_tables: bool = False, needs_keys: bool = False, only_for_outside_players: bool = False
) -> Callable[[Callable[[ServiceSet, Resources], _S]], ServiceRegistration[_S]]:
    """Registers the service that a method makes, under the method's name. Its `self` gives the service's peers."""
    return lambda make: ServiceRegistration(make, keeps_tables, needs_keys, only_for_outside_players)


class ServiceSet:
    """Every service, as a typed attribute. `find` takes a name, and gives that service or a `Proxy` for it."""

    def __init__(self, find: Callable[[str], object]) -> None:
        self.find = find

    @property
    def operator(self) -> Operator:
        return cast("Operator", self.find("operator"))

    @_service(only_for_outside_players=True)
    def account(self, given: Resources) -> AccountService:
        from rentier.account.service import AccountService

        assert given.public
        return AccountService(given.log, given.clock, given.public.tokens, given.random_bytes)

    @_service(keeps_tables=True)
    def archive(self, given: Resources) -> ArchiveService:
        from rentier.archive.service import ArchiveService

        return ArchiveService(given.log, given.database)

    @_service()
    def auction(self, given: Resources) -> AuctionService:
        from rentier.auction.service import AuctionService

        return AuctionService(given.log, given.clock)

    @_service(keeps_tables=True)
    def bank(self, given: Resources) -> BankService:
        from rentier.bank.service import BankService

        return BankService(given.log, given.database, given.clock, self.archive)

    @_service(needs_keys=True)
    def game(self, given: Resources) -> GameService:
        from rentier.game.service import GameService

        return GameService(
            given.log,
            given.clock,
            given.keys,
            given.roster,
            given.random_bytes,
            auction_client=self.auction,
            archive=self.archive,
            peers=lambda: self.game,
        )

    @_service(only_for_outside_players=True)
    def gateway(self, given: Resources) -> GatewayService:
        from rentier.gateway.service import GatewayService

        assert given.public
        assert given.public.limits
        return GatewayService(
            given.log,
            given.public.tokens,
            given.public.limits,
            given.clock,
            given.random_bytes,
            account=self.account,
            archive=self.archive,
            bank=self.bank,
            game=self.game,
            ladder=self.ladder,
            notification=self.notification,
            tournament=self.tournament,
        )

    @_service(keeps_tables=True, needs_keys=True, only_for_outside_players=True)
    def ladder(self, given: Resources) -> LadderService:
        from rentier.ladder.service import LadderService

        return LadderService(
            given.log,
            given.database,
            given.keys,
            given.clock,
            given.random_bytes,
            given.public.tokens if given.public else None,
            archive=self.archive,
            tournaments=self.tournament,
        )

    @_service(keeps_tables=True)
    def notification(self, given: Resources) -> NotificationService:
        from rentier.notification.service import NotificationService

        webhook_client = given.public.webhook_client if given.public else None
        accounts = self.account if webhook_client else None
        return NotificationService(given.log, given.database, self.archive, given.clock, webhook_client, accounts)

    @_service(keeps_tables=True, needs_keys=True)
    def tournament(self, given: Resources) -> TournamentService:
        from rentier.tournament.aggregate import Host
        from rentier.tournament.service import TournamentService

        host = Host(given.keys, given.clock, given.games_at_once)
        return TournamentService(given.log, given.database, host, given.random_bytes)


REGISTERED: Mapping[str, ServiceRegistration[Service]] = {
    name: each for name, each in sorted(vars(ServiceSet).items()) if isinstance(each, ServiceRegistration)
}
SERVICES = tuple(REGISTERED)
# These are enough to host a tournament of the host's own bots.
FOR_HOSTING = tuple(name for name, each in REGISTERED.items() if not each.only_for_outside_players)
WITH_TABLES = tuple(name for name, each in REGISTERED.items() if each.keeps_tables)
WITH_KEYS = tuple(name for name, each in REGISTERED.items() if each.needs_keys)
GATEWAY = "gateway"
# A cluster that hosts no ladder can do without this one.
OPTIONAL = "ladder"
# A new instance works with the older instances of the services after it here, but not of those before it.
UPGRADE_ORDER = ("archive", "auction", "bank", "game", "tournament", "account", "notification", "ladder", GATEWAY)
# The web app stores nothing and has no partitions. It runs in a gateway's process.
WEB = "web"
USUAL_WEB = "127.0.0.1:7680"
