"""Stands in for worker processes, and has small tournaments take the path of large ones."""

import asyncio
import pickle
from unittest.mock import patch

from rentier.tournament import large_fields


def simulated_workers(world):
    random = world.random_for("workers")

    async def in_worker(function, pieces):
        function, pieces = pickle.loads(pickle.dumps((function, list(pieces))))
        await asyncio.sleep(random.uniform(0, 0.3))
        for result in function(iter(pieces)):
            yield pickle.loads(pickle.dumps(result))

    return patch.multiple(large_fields, in_worker=in_worker, LARGE_FIELD=random.choice((2, large_fields.LARGE_FIELD)))
