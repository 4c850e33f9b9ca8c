import os
from contextlib import aclosing
from functools import partial
from itertools import count, repeat, starmap
from operator import call

import psutil
import pytest

from rentier.errors import UnavailableError
from rentier.platform.worker import in_worker

pytestmark = pytest.mark.long


async def test_pieces_and_results_of_more_than_a_pipe_holds_come_in_order():
    pieces = [bytes([number]) * 100_000 for number in range(50)]
    assert [each async for each in in_worker(partial(map, bytes.hex), pieces)] == [each.hex() for each in pieces]


async def test_a_job_that_is_given_up_ends_its_process():
    async with aclosing(in_worker(partial(map, call), repeat(os.getpid))) as results:
        pid = await anext(results)
        assert pid != os.getpid()
    assert not psutil.pid_exists(pid)


async def test_a_function_that_fails_gives_an_error_and_no_short_answer(capfd):
    with pytest.raises(UnavailableError, match="worker process has failed"):
        [each async for each in in_worker(partial(starmap, divmod), zip(repeat(1), count(-3)))]
    assert "ZeroDivisionError" in capfd.readouterr().err


async def test_a_failure_to_make_the_pieces_is_raised_and_gives_no_short_answer():
    with pytest.raises(ValueError, match="invalid literal"):
        [each async for each in in_worker(list, map(int, "12x"))]
