import pytest

from rentier.errors import InputError
from rentier.platform.key_folder import add_key, load_keys


def test_the_first_key_is_made_once_and_is_private(tmp_path):
    assert load_keys(tmp_path / "keys").current.public == load_keys(tmp_path / "keys").current.public
    [file] = (tmp_path / "keys").iterdir()
    assert file.stat().st_mode & 0o077 == 0


def test_after_a_rotation_the_old_key_still_opens_its_secrets(tmp_path):
    old = load_keys(tmp_path).current
    wrapped = old.mask(b"s" * 32, b"commitment")
    new = add_key(tmp_path)
    keys = load_keys(tmp_path)
    assert keys.current.public == new.public
    assert keys.find(old.public).mask(wrapped, b"commitment") == b"s" * 32
    assert b"s" * 32 not in (wrapped, new.mask(wrapped, b"commitment"))


def test_a_damaged_key_is_named(tmp_path):
    (tmp_path / "host-0001.pem").write_text("")
    with pytest.raises(InputError, match=r"host-0001\.pem is not an Ed25519 private key"):
        load_keys(tmp_path)


def test_a_new_key_never_has_a_lost_ones_name_and_sorts_last(tmp_path):
    add_key(tmp_path / "lost"), add_key(tmp_path / "new")
    [lost], [new] = (list((tmp_path / name).iterdir()) for name in ("lost", "new"))
    assert lost.name != new.name
    lost.rename(new.with_name("host-0001.pem"))
    new.rename(new.with_name("host-29990101000000-made-by-a-fast-clock.pem"))
    assert add_key(new.parent).public == load_keys(new.parent).current.public
