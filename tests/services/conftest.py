import pytest

from rentier.bots.roster import load_roster
from rentier.records.keys import Keyring
from rentier.server.wiring import Services
from tests.support.games import KEY


@pytest.fixture
def make_services(log, database):
    return lambda roster=None, keys=(KEY,): Services(log, database, Keyring(keys), roster or load_roster())


@pytest.fixture
def services(make_services):
    return make_services()
