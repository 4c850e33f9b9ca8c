"""The calls that the runner makes to other services."""

from typing import Protocol

from rentier.v1 import tournament_service_pb2 as t
from rentier.v1.account_service_pb2 import RevokeRequest, RevokeResponse
from rentier.v1.identity_pb2 import IssueTokenRequest, IssueTokenResponse


class TokenIssuer(Protocol):
    async def issue_token(self, request: IssueTokenRequest) -> IssueTokenResponse: ...

    async def revoke(self, request: RevokeRequest) -> RevokeResponse: ...


class TournamentHost(Protocol):
    async def read_tournament(self, request: t.ReadTournamentRequest) -> t.ReadTournamentResponse: ...

    async def await_tournament(self, request: t.AwaitTournamentRequest) -> t.AwaitTournamentResponse: ...

    async def direct(self, request: t.DirectRequest) -> t.DirectResponse: ...
