def pytest_ignore_collect(config):
    """These modules import what only `make test-cluster` installs, so no other run may even collect them."""
    marks = config.getoption("markexpr")
    return True if "cluster" not in marks or "not cluster" in marks else None
