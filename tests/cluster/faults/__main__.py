"""Prints how long each fault stops play. Name some faults to run only those, after the upgrade."""

import asyncio
import sys
import tempfile
from pathlib import Path

from benchmarks.figures import Figure, report
from deploy.local.postgres import LocalPostgres
from tests.cluster.faults import scenarios
from tests.cluster.faults.cluster import released_cluster
from tests.release.upgrading import install_release

_FAULTS = (
    "no_fault",
    "tables_rebuilt",
    "database_restarted",
    "one_instance_cut_off",
    "all_services_cut_off",
    "one_broker_cut_off",
    "disk_lost",
)


async def _measure(folder, postgres, names):
    release, _ = install_release(folder, {})
    missed = 0
    async with released_cluster(folder, postgres, release.command) as cluster:
        for name in ("upgrade", *names):
            found, title = await cluster.under_load(getattr(scenarios, name)), name.replace("_", " ")
            verified = found["verified"]
            missed |= report(
                [
                    Figure(f"{title}: longest pause of a game, seconds", found["longest_pause_s"]),
                    Figure(f"{title}: acknowledged moves", verified["moves"], least=1),
                    Figure(f"{title}: faults and stalls", verified["fault_count"] + bool(found["stall"]), most=0),
                ]
            )
    return missed


def main(names):
    if unknown := set(names) - set(_FAULTS):
        sys.exit(f"There is no fault {min(unknown)!r}. These are: {', '.join(_FAULTS)}.")
    with tempfile.TemporaryDirectory(dir=".") as name:
        postgres = LocalPostgres(Path(name, "postgres"))
        try:
            postgres.start()
            return asyncio.run(_measure(Path(name).absolute(), postgres, names or _FAULTS))
        finally:
            postgres.stop()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
