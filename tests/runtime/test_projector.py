from tests.support.projector_contract import Contract


class TestOnSqlite(Contract):
    pass
