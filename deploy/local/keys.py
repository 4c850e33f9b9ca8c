"""The host's keys and the cluster's secret, in the place where the command line will look for them."""

from dataclasses import dataclass
from pathlib import Path

from deploy.local.child import run_to_end
from deploy.local.errors import ClusterError
from deploy.local.processes import RENTIER, environment_with
from rentier.platform.settings import load_settings


@dataclass(frozen=True)
class Keys:
    folder: Path
    secret_file: Path

    @property
    def settings(self) -> dict[str, str]:
        return {"RENTIER_KEYS": str(self.folder), "RENTIER_SECRET_FILE": str(self.secret_file)}


def has_run(cluster_folder: Path) -> bool:
    return any((cluster_folder / name).exists() for name in ("settings.sh", "compose.env"))


def make_keys(cluster_folder: Path) -> Keys:
    """Makes whichever are missing, unless the cluster has run before, and so has lost them."""
    settings = load_settings()
    keys = Keys(settings.key_folder.absolute(), settings.secret_path.absolute())
    if has_run(cluster_folder) and not (any(keys.folder.glob("*.pem")) and keys.secret_file.exists()):
        raise ClusterError(
            f"The cluster in {cluster_folder} has run before, and its host key in {keys.folder} or its secret "
            f"{keys.secret_file} is gone. Restore them from a backup, or run `rentier keys --replace-lost`."
        )
    run_to_end("rentier keys", [*RENTIER, "keys"], env=environment_with(keys.settings))
    return keys
