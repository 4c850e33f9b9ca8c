"""The host's keys and the cluster's secret, in the place where the command line will look for them."""

import os
from dataclasses import dataclass
from pathlib import Path

from deploy.local.child import run_to_end
from deploy.local.processes import RENTIER, environment_with


@dataclass(frozen=True)
class Keys:
    folder: Path
    secret_file: Path

    @property
    def settings(self) -> dict[str, str]:
        return {"RENTIER_KEYS": str(self.folder), "RENTIER_SECRET_FILE": str(self.secret_file)}


def make_keys() -> Keys:
    """Makes whichever are missing."""
    folder = Path(os.environ.get("RENTIER_KEYS") or "rentier-data/keys").absolute()
    keys = Keys(folder, Path(os.environ.get("RENTIER_SECRET_FILE") or folder / "cluster.secret").absolute())
    run_to_end("rentier keys", [*RENTIER, "keys"], env=environment_with(keys.settings))
    return keys
