import pytest

pytest.register_assert_rewrite("tests.notifications.acts_contract", "tests.notifications.projection_contract")

from tests.notifications.projection_contract import Contract  # noqa: E402


class TestOnSqlite(Contract):
    pass
