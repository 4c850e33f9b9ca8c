from threading import Event

import pytest

from rentier.errors import InputError, UnavailableError
from rentier.platform import retry as module
from rentier.platform.retry import Retry

DOWN = UnavailableError("It is down.")


@pytest.fixture
def pauses(monkeypatch):
    """Time passes only in pauses, which are listed."""
    taken = []

    async def sleep(seconds):
        taken.append(seconds)

    monkeypatch.setattr(module, "asyncio", type("Asyncio", (), {"sleep": sleep}))
    monkeypatch.setattr(module, "time", type("Time", (), {"monotonic": lambda: sum(taken)}))
    return taken


def failing(*errors):
    left = list(errors)

    async def attempt():
        if left:
            raise left.pop(0)
        return "done"

    return attempt


async def test_pauses_double_up_to_the_longest_and_start_again_after_a_reset(pauses):
    retry = Retry(1, 5)
    assert await retry.call(failing(*[DOWN] * 5)) == "done"
    retry.reset()
    await retry.pause()
    assert pauses == [1, 2, 4, 5, 5, 1]


async def test_an_error_that_will_not_pass_is_raised_at_once(pauses):
    with pytest.raises(InputError):
        await Retry(1, 5).call(failing(InputError("Wrong.")))
    assert pauses == []


async def test_it_warns_once_after_the_quiet_time_and_gives_up_at_the_limit(pauses):
    warned_at = []
    retry = Retry(1, 1, limit_s=5, warn=lambda _: warned_at.append(sum(pauses)), quiet_s=2, gave_up="Gave up.")
    with pytest.raises(UnavailableError, match=r"^It is down\. Gave up\.$"):
        await retry.call(failing(*[DOWN] * 9))
    assert (warned_at, sum(pauses)) == ([2], 5)


def test_a_thread_stops_trying_once_it_is_closed():
    retry, closed = Retry(0, 0), Event()
    retry.wait_after(DOWN, closed)
    closed.set()
    with pytest.raises(UnavailableError):
        retry.wait_after(DOWN, closed)
