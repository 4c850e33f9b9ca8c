"""mypy checks a peer as the service's own class. These show that a proxy for it has the same calls."""

import inspect
from typing import get_type_hints

import pytest

from rentier.gateway.limits import Limits
from rentier.platform.clock import system_clock
from rentier.platform.rpc.methods import BACKUP, INTERNAL_SERVICES, METHODS, OPERATOR
from rentier.platform.tokens import Tokens
from rentier.records.keys import Keyring
from rentier.server.resources import Public
from rentier.server.service_registry import GATEWAY, SERVICES, WITH_TABLES
from rentier.server.wiring import Services


@pytest.fixture
def every_service(log, database):
    public = Public(Tokens(bytes(32), system_clock), Limits(calls_per_s=1, actions_per_s=1, streams=1, games=1))
    return Services(log, database, Keyring([]), {}, SERVICES, public=public)


def test_each_internal_contract_belongs_to_a_registered_service():
    assert INTERNAL_SERVICES - {OPERATOR, BACKUP} == set(SERVICES) - {GATEWAY}


@pytest.mark.parametrize("name", sorted(INTERNAL_SERVICES))
async def test_the_public_coroutines_of_a_service_are_exactly_its_rpcs(every_service, name):
    coroutines = inspect.getmembers(getattr(every_service, name), inspect.iscoroutinefunction)
    found = {call: list(get_type_hints(each).values()) for call, each in coroutines if not call.startswith("_")}
    assert found == {each.name: [each.request, each.response] for each in METHODS if each.service == name}


async def test_those_registered_as_keeping_tables_are_those_with_projectors(every_service):
    assert {name for name, service in every_service.by_name.items() if service.projectors} == set(WITH_TABLES)
