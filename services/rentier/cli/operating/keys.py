"""`rentier keys`."""

from contextlib import nullcontext
from pathlib import Path

from rentier.platform.console import say, say_json
from rentier.platform.key_folder import add_key, ensure_secret, has_keys, read_keys
from rentier.platform.settings import load_settings
from rentier.records.ids import is_a_ladder
from rentier.server.data_folder import DataFolder
from rentier.server.key_needs import KeyNeeds, needs_of


def run(rotate: bool, replace_lost: bool, data: Path | None, as_json: bool) -> None:
    settings = load_settings(data)
    folder, key_folder, secret_file = DataFolder(settings.data), settings.key_folder, settings.secret_path
    needs = KeyNeeds() if folder.is_empty else folder.ask(lambda services: needs_of(services.log))
    if not replace_lost:
        needs.require(key_folder, secret_file)
    makes_key, makes_secret = rotate or not has_keys(key_folder), not secret_file.exists()
    # A running host would go on with the key and the secret that it read when it started.
    replaces = not has_keys(key_folder) or (makes_secret and folder.served_at())
    refusal = (
        f"A server or a tournament is running on {folder} with the key or secret that is missing. "
        "Restore that from a backup, or else stop the running command and run this one again."
    )
    with folder.locked(refusal) if replaces and not folder.is_empty else nullcontext():
        if makes_key:
            add_key(key_folder)
        ensure_secret(secret_file)
    keys = read_keys(key_folder)
    *older, current = [public.hex() for public in keys.public_keys]
    missing = {id_: public.hex() for id_, public in needs.unfinished.items() if not keys.find(public)}
    if as_json:
        say_json({"folder": str(key_folder), "current": current, "older": older, "missing": missing})
        return
    if made := ["a host key"] * makes_key + ["the cluster's secret"] * makes_secret:
        say(f"Made {' and '.join(made)}. Keep a backup, since nothing can take the place of a lost one.")
    if makes_secret and needs.secret:
        say("Earlier tokens, links and codes do not work with the new secret.")
    say(f"The host keys are in {key_folder}, and the cluster's secret in {secret_file}.")
    say(f"New tournaments are sealed by {current}, which you may publish.")
    for public in older:
        say(f"Earlier ones were sealed by {public}.")
    for id_, public in missing.items():
        kind = "ladder" if is_a_ladder(id_) else "tournament"
        cancel = " ".join(filter(None, [f"rentier {kind} cancel", id_, "--why TEXT", folder.option]))
        say(f"{kind.title()} {id_} cannot go on without the key {public}. Restore it, or call it off with `{cancel}`.")
