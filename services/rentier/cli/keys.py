"""`rentier keys`."""

from pathlib import Path

from rentier.cli.terminal import say, say_json
from rentier.runtime.key_folder import add_key, ensure_secret, load_keys
from rentier.runtime.settings import load_settings


def run(rotate: bool, data: Path | None, as_json: bool) -> None:
    settings = load_settings(data)
    if rotate:
        add_key(settings.key_folder)
    *older, current = [public.hex() for public in load_keys(settings.key_folder).public_keys]
    ensure_secret(settings.secret_path)
    if as_json:
        say_json({"folder": str(settings.key_folder), "current": current, "older": older})
        return
    say(f"The host keys are in {settings.key_folder}, and the cluster's secret in {settings.secret_path}.")
    say(f"New tournaments are sealed by {current}, which you may publish.")
    for public in older:
        say(f"Earlier ones were sealed by {public}.")
