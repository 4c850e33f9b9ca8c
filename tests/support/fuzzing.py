import os

import pytest

from tests.support.size import sized


def seeds():
    """One in the quick tests, and the others in the long ones. FUZZ_SEEDS asks for more."""
    count = int(os.environ.get("FUZZ_SEEDS", sized(usual=2, full=4)))
    return [0, *(pytest.param(seed, marks=pytest.mark.long) for seed in range(1, count))]


def garbled(data, luck):
    for _ in range(luck.randint(1, 3)):
        start = luck.randrange(len(data) + 1)
        stop, other = start + luck.choice([0, 1, 1, 1, 4, 30, len(data)]), luck.randrange(len(data) + 1)
        data = (
            data[:start]
            + luck.choice([b"", b"\0" * 3, b"\xff", luck.randbytes(1), data[other : other + 40]])
            + data[stop:]
        )
    return data
