"""The host's keys and the cluster's secret, in the place where the command line will look for them."""

from dataclasses import dataclass
from pathlib import Path

from deploy.local.child import run_to_end
from deploy.local.processes import RENTIER, environment_with
from rentier.runtime.settings import load_settings


@dataclass(frozen=True)
class Keys:
    folder: Path
    secret_file: Path

    @property
    def settings(self) -> dict[str, str]:
        return {"RENTIER_KEYS": str(self.folder), "RENTIER_SECRET_FILE": str(self.secret_file)}


def make_keys() -> Keys:
    """Makes whichever are missing."""
    settings = load_settings()
    keys = Keys(settings.key_folder.absolute(), settings.secret_path.absolute())
    run_to_end("rentier keys", [*RENTIER, "keys"], env=environment_with(keys.settings))
    return keys
