import io
import os
import random
import stat
import struct
import zipfile

import pytest

from rentier.domain.submissions.archive import MOST_BYTES, as_archive, manifest_of, pack
from rentier.domain.submissions.contents import Contents
from rentier.domain.submissions.manifest import Manifest
from rentier.errors import InputError, LimitError

BOT = "from rentier.bots import Bot\nclass Mine(Bot): ...\n"


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", compression) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def with_index_field(archive, offset, value):
    """Changes a number in the index's last entry."""
    at = archive.rindex(b"PK\1\2") + offset
    return archive[:at] + struct.pack("<I", value) + archive[at + 4 :]


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def test_a_lone_file_is_wrapped_under_its_own_name():
    code = Contents(as_archive("C:\\Users\\ann\\my bot (2).PY", BOT.encode()))
    assert manifest_of(code) == Manifest(bot_file="my bot (2).py")
    assert code.beginning("my bot (2).py", 1000) == BOT.encode()


def test_the_same_code_packs_the_same_whatever_lies_around_it(tmp_path):
    files = {"rentier.toml": 'command = "./run"', "run": "#!/bin/sh", "data/book": "e4"}
    litter = {".git/HEAD": "x", "__pycache__/a.pyc": "x", "env/pyvenv.cfg": "x", ".env": "TOKEN=x"}
    one, other = write(tmp_path / "a", files), write(tmp_path / "b", litter | dict(reversed(files.items())))
    os.utime(other / "run", (1e9, 1e9))
    for folder in (one, other):
        (folder / "run").chmod(0o700)
    assert pack(one) == ("a.zip", pack(other)[1])
    modes = {path: entry.external_attr >> 16 & 0o777 for path, entry in Contents(pack(one)[1]).files.items()}
    assert modes == {"data/book": 0o644, "rentier.toml": 0o644, "run": 0o755}


def test_packing_follows_no_link_out_of_the_folder(tmp_path):
    write(tmp_path, {"ann/bot.py": BOT, "secret": "x"})
    (tmp_path / "ann/book").symlink_to("../secret")
    with pytest.raises(InputError, match="book is a link"):
        pack(tmp_path / "ann")


@pytest.mark.parametrize(
    "names",
    [
        ["ann/", "ann/bot.py", "ann/data/book", "__MACOSX/ann/._bot.py", ".DS_Store"],
        ["ann\\bot.py", "ann\\data\\", "ann\\data\\book"],
        ["./", "./bot.py", "./data/book", "./.git/HEAD"],
        ["week 1/ann/bot.py", "week 1/ann/data/book"],
    ],
)
def test_archives_as_people_make_them_unpack_alike(names, tmp_path):
    Contents(as_archive("Ann.ZIP", zipped(dict.fromkeys(names, "x")))).unpack(tmp_path)
    assert sorted(str(path.relative_to(tmp_path)) for path in tmp_path.rglob("*")) == ["bot.py", "data", "data/book"]


def test_the_one_file_that_defines_a_bot_is_played():
    files = {"agent.py": BOT, "odds.py": "", "train.py": ""}
    assert manifest_of(Contents(zipped(files))).bot_file == "agent.py"
    assert manifest_of(Contents(zipped(files | {"bot.py": ""}))).bot_file == "bot.py"


TWO = zipped({"bot.py": BOT, "more": "x"})
REFUSED = {
    "not a zip archive": lambda: b"print(1)",
    "out of its folder: '../bot.py'": lambda: zipped({"../bot.py": BOT}),
    "out of its folder: '/bot.py'": lambda: zipped({"/bot.py": BOT}),
    "out of its folder: 'C:/bot.py'": lambda: zipped({"C:\\bot.py": BOT}),
    "too long": lambda: zipped({"a" * 300: ""}),
    "two things": lambda: zipped({"bot.py": BOT, "bot.py/a": ""}),
    "a link, 'more'": lambda: with_index_field(TWO, 38, stat.S_IFLNK << 16),
    "overlap": lambda: with_index_field(TWO, 42, 0),
    "password": lambda: with_index_field(TWO, 8, 1),
    "over 128 MB": lambda: with_index_field(TWO, 24, 1 << 30),
    "Deflate": lambda: zipped({"bot.py": BOT}, zipfile.ZIP_BZIP2),
    "over 5,000 files": lambda: zipped({f"{n}/{'a/' * 25}b": "" for n in range(200)}),
    "no Python file": lambda: zipped({"main.go": ""}),
    "several files": lambda: zipped({"a.py": BOT, "b.py": BOT}),
    "must be rentier.toml": lambda: zipped({"rentier.toml.txt": "", "a.py": ""}),
    "needs a line": lambda: zipped({"rentier.toml": 'build = "make"'}),
    "write command": lambda: zipped({"rentier.toml": 'Comand = "./bot"'}),
    "text in quotes": lambda: zipped({"rentier.toml": 'command = ["./bot"]'}),
    "no section": lambda: zipped({"rentier.toml": '[bot]\ncommand = "./bot"'}),
    "control character": lambda: zipped({"rentier.toml": 'command = ".\\bot"'}),
    "non-breaking": lambda: zipped({"rentier.toml": 'command = "node\u00a0bot.js"'}),
    "line 1": lambda: zipped({"rentier.toml": "command = ./bot"}),
    "over 16 KB": lambda: zipped({"rentier.toml": "#" * 20_000}),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_bad_archive_is_refused_with_its_cause(cause):
    with pytest.raises(InputError, match=cause):
        as_archive("bot.zip", REFUSED[cause]())


def test_what_is_too_large_is_refused_before_it_is_read():
    with pytest.raises(LimitError, match="over 32 MB"):
        as_archive("bot.zip", bytes(MOST_BYTES + 1))
    index = bytes(2 << 20)
    with pytest.raises(LimitError, match="over 5,000 files"):
        as_archive("bot.zip", index + struct.pack("<4s4H2IH", b"PK\5\6", 0, 0, 1, 1, len(index), 0, 0))


def test_a_file_that_is_larger_than_the_index_says_is_not_unpacked(tmp_path):
    archive = as_archive("bot.zip", with_index_field(zipped({"bot.py": BOT, "more": bytes(1 << 20)}), 24, 10))
    with pytest.raises(InputError, match="damaged"):
        Contents(archive).unpack(tmp_path)
    assert (tmp_path / "more").stat().st_size <= 10


def test_any_damage_is_an_input_error(tmp_path):
    chance, whole, refused = random.Random(1), zipped({"rentier.toml": 'command = "./a"', "a": "b" * 99}), 0
    for number in range(300):
        damaged = bytearray(whole)
        damaged[chance.randrange(len(whole))] = chance.randrange(256)
        try:
            Contents(as_archive("bot.zip", bytes(damaged))).unpack(tmp_path / str(number))
        except InputError:
            refused += 1
    assert refused > 100
