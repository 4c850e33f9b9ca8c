"""Which files each program is shown. test_sandbox.py checks that a sandbox shows no more."""

import os
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from rentier.cli.hosting.options import RunOptions
from rentier.cli.hosting.programs import read_lineup
from rentier.errors import InputError
from rentier.platform.settings import load_settings
from rentier.runner.files.host_places import host_places
from rentier.runner.files.visible_files import plan_views
from rentier.runner.sandbox.mounts import within
from rentier.server.location import Location
from tests.programs.traces import write

CALL = RunOptions(Path("class.csv"), seed=1)
HOSTS = {"class.csv": "", "grades.txt": "", "rentier-data/log.sqlite": "", "rentier-data/keys/cluster.secret": ""}


@pytest.fixture(autouse=True)
def _with_the_hosts_files(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}:/usr/bin:/bin")
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    write(HOSTS | {"home/diary.txt": ""})


@pytest.fixture
def _home_elsewhere(monkeypatch, tmp_path_factory):
    monkeypatch.setenv("HOME", str(tmp_path_factory.mktemp("home")))
    Path("home/diary.txt").unlink()


def plan(programs, data="rentier-data", **options):
    call = replace(CALL, programs=[f"{name}={command}" for name, command in programs.items()], **options)
    lineup = read_lineup(call, Location(Path(data), None), [])
    places = host_places(load_settings(Path(data)), call.sheet, call.registrations or [], lineup.logs)
    return plan_views(lineup.commands, lineup.more_files, places)


def seen(programs, **options):
    """For each program, the files under the working folder that it sees."""
    files = [path for path in Path.cwd().rglob("*") if not (path.is_symlink() or path.is_dir())]
    shown = {name: set(map(Path, view.paths)) for name, view in plan(programs, **options).views.items()}
    return {name: {os.path.relpath(file) for file in files if within(file, paths)} for name, paths in shown.items()}


def empty(*names):
    write(dict.fromkeys(names, ""))
    return set(names)


def test_a_folder_of_its_own_is_shown_whole_and_to_nobody_else():
    anns, bobs = empty("ann/bot.py", "ann/helper.py", "ann/data/book.bin"), empty("bob/book.bin")
    write({"bob/bot": "#!/bin/sh"})
    assert seen({"ann": "python ann/bot.py", "bob": "./bob/bot"}) == {"ann": anns, "bob": {*bobs, "bob/bot"}}


def test_a_built_program_has_its_project_and_node_has_the_modules_above_it():
    write({"tools/node": "#!/bin/sh", "tools/java": "#!/bin/sh"})
    project = empty("entries/one/dist/bot.js", "entries/one/book.json", "node_modules/grpc/index.js", "package.json")
    classes, contract = empty("build/Bot.class", "build/book/Openings.class"), empty("proto/rentier/v1/play.proto")
    empty("entries/two/bot.js")
    assert seen({"ann": "tools/node entries/one/dist/bot.js", "bob": "tools/java -cp ./build Bot"}) == {
        "ann": {*project, *contract, "tools/node"},
        "bob": {*classes, *contract, "tools/java"},
    }


@pytest.mark.usefixtures("_home_elsewhere")
def test_in_a_shared_folder_each_sees_what_is_named_after_it_and_what_the_organiser_allows():
    write({"ann.py": "import os, ann_plan\nfrom common import x", "ann_plan.py": "open(HERE / 'ann_book.bin')"})
    write({"bob.py": "import common\ndef f():\n    from plans.deep import y", "common.py": "open(f'{HERE}/board.txt')"})
    empty("ann_book.bin", "plans/deep.py", "board.txt", "bob.json", "unused.py", "__pycache__/tactics.cpython-311.pyc")
    allowed = ["board.txt", "common.py", "bob=plans"]
    assert seen({"ann": "python ann.py", "bob": "rentier bot bob.py:Bob"}, program_files=allowed) == {
        "ann": {"ann.py", "ann_plan.py", "ann_book.bin", "common.py", "board.txt"},
        "bob": {"bob.py", "bob.json", "plans/deep.py", "common.py", "board.txt"},
    }


@pytest.mark.usefixtures("_home_elsewhere")
def test_naming_a_rivals_file_or_the_hosts_in_ones_code_does_not_show_it():
    names = [*HOSTS.keys() - {"grades.txt"}, *empty(".env", "links.csv", "cy/bot.py", "cy/book.bin", "BobBook.bin")]
    Path("links.csv").chmod(0o600)
    names += ["bob.py", "./cy", "../class.csv", "__pycache__/bob.pyc", "linked.txt", "mine.py"]
    write({"ann.py": f"import bob, bob_helper, cy, mine\nopen({names})", "bob.py": "import bob_helper"})
    write({"linked.txt": Path("bob.py"), "bob_helper.py": "", "__pycache__/bob.pyc": "", "mine.py": ""})
    programs = {"ann": "python ann.py", "bob": "python bob.py", "cy": "python cy/bot.py"}
    views = seen(programs, registrations=["mine=mine.py:Bot"])
    assert (views["ann"], views["bob"]) == ({"ann.py"}, {"bob.py", "bob_helper.py"})


@pytest.mark.usefixtures("_home_elsewhere")
@pytest.mark.parametrize("rivals", [{}, {"bob": "python bob.py"}])
@pytest.mark.parametrize(
    ("anns", "file"),
    [
        ("open(HERE / 'grades.txt')", "grades.txt"),
        ("import solution", "solution.py"),
        ("open('solution.py')", "solution.py"),
        ("from marking.scheme import x", "marking"),
        ("require('./answer')", "answer.js"),
        ("import ann_plan", "solution.py"),
    ],
)
def test_a_file_that_may_be_the_organisers_is_shown_only_once_they_allow_it(anns, file, rivals):
    theirs = empty("grades.txt", "solution.py", "marking/scheme.py", "answer.js")
    write({"ann.py": anns, "ann_plan.py": "import solution", "bob.py": ""})
    programs = {"ann": "python ann.py"} | rivals
    with pytest.raises(InputError, match=f"may not be theirs.* with --program-files ann={file}$"):
        plan(programs)
    views = seen(programs, program_files=[f"ann={file}"])
    assert [path.partition("/")[0] for path in views["ann"] & theirs] == [file]
    assert not views.get("bob", set()) & theirs


@pytest.mark.usefixtures("_home_elsewhere")
def test_a_module_in_a_folder_that_is_shown_whole_needs_no_option():
    write({"ann.py": "import tactics", "tactics.py": ""})
    assert "tactics.py" in seen({"ann": "python ann.py"}, program_files=["."])["ann"]
    assert "tactics.py" in seen({"ann": "env PYTHONPATH=. python ann.py"})["ann"]


def test_the_organiser_settles_a_file_that_several_refer_to():
    write({"ann.py": "import tactics", "bob.py": "import tactics", "cy.py": "", "tactics.py": ""})
    programs = {name: f"python {name}.py" for name in ("ann", "bob", "cy")}
    with pytest.raises(InputError, match=r"ann and bob refer to .*tactics.py; .* --program-files NAME=tactics.py"):
        plan(programs)
    for option, users in (("bob=tactics.py", ["bob"]), ("tactics.py", ["ann", "bob", "cy"])):
        assert [name for name, x in seen(programs, program_files=[option]).items() if "tactics.py" in x] == users


@pytest.mark.parametrize("bobs", ["python bob.py", "python ann.py --bold"])
def test_a_module_does_not_become_common_because_every_program_imports_it(bobs):
    write(dict.fromkeys(("ann.py", "bob.py"), "import solution, marks") | {"solution.py": "", "marks.py": ""})
    with pytest.raises(InputError, match=r"ann and bob refer to marks\.py and solution\.py; say whose"):
        plan({"ann": "python ann.py", "bob": bobs})


def test_a_harness_that_all_run_is_common_and_what_it_is_given_is_not():
    write({"run.py": "import glue", "glue.py": ""})
    anns, bobs = empty("ann/bot.py", "ann/book.bin"), empty("bob/bot.py")
    views = seen({name: f"python run.py {name}/bot.py" for name in ("ann", "bob")}, program_files=["glue.py"])
    assert views == {"ann": {"run.py", "glue.py", *anns}, "bob": {"run.py", "glue.py", *bobs}}


def test_an_argument_shows_only_that_file_and_never_a_rivals_or_the_hosts(tmp_path):
    empty("ann/bot.py", "bob/bot.py", "bob/book.bin", "books/a.bin", "books/b.bin")
    arguments = (
        f"--book=books/a.bin bob/bot.py bob/book.bin ./bob ./rentier-data {' '.join(HOSTS.keys() - {'grades.txt'})}"
    )
    programs = {"ann": f"python ann/bot.py {arguments} ~/ / /proc/self/environ", "bob": "python bob/bot.py"}
    assert seen(programs)["ann"] == {"ann/bot.py", "books/a.bin"}
    assert f"will not see all that its command names: {tmp_path}/bob/book.bin is a rival's." in str(
        plan(programs).notes
    )
    assert not any(path.startswith("/proc") for path in plan(programs).views["ann"].paths)


@pytest.mark.usefixtures("_home_elsewhere")
def test_a_folder_that_is_shown_is_shown_without_rivals_and_secrets(monkeypatch):
    monkeypatch.setenv("RENTIER_SECRET_FILE", "ann/secret")
    monkeypatch.setenv("RENTIER_KEYS", "ann/deep/keys")
    empty("ann/bot.py", "ann/secret", "ann/deep/keys/host-0001.pem", "ann/old/log.sqlite", "ann/old/keys/host-0001.pem")
    empty("bob.py", "bob_helper.py", "cy/bot.py", "__pycache__/bob.pyc", ".git/config", "logs/t/bob-p2/t-1-1.log")
    os.mkfifo("ann/pipe")
    programs = {"ann": "env PYTHONPATH=. python ann/bot.py", "bob": "python bob.py", "cy": "python cy/bot.py"}
    assert seen(programs, program_logs=Path("logs"))["ann"] == {"ann/bot.py", "grades.txt"}


@pytest.mark.usefixtures("_home_elsewhere")
def test_programs_may_lie_in_the_data_folder_and_among_the_logs():
    empty("ann/bot.py", "log.sqlite", "keys/host-0001.pem", "abc/bob-p2/abc-1-1.log")
    views = seen({"ann": "env PYTHONPATH=. python ann/bot.py"}, data=".", program_logs=Path())
    assert views["ann"] == {"ann/bot.py", "grades.txt"}


def test_in_the_home_folder_a_program_sees_only_its_own_modules():
    write({"home/bot.py": "import ann_helper; open('diary.txt')", "home/ann_helper.py": ""})
    assert seen({"ann": "python ~/bot.py"}) == {"ann": {"home/bot.py", "home/ann_helper.py"}}
    write({"home/ann_helper.py": "import banking", "home/banking.py": ""})
    with pytest.raises(InputError, match="may not be theirs"):
        plan({"ann": "python ~/bot.py"})


def test_an_entrants_links_show_nothing_more(tmp_path):
    empty("bob/bot.py", "ann/bot.py", "private/bot.py")
    write(
        {"ann/book.bin": tmp_path / "grades.txt", "ann/node_modules": tmp_path / "private", "ann/bob": Path("../bob")}
    )
    write({"cy/bot.py": Path("../bob/bot.py"), "dee.py": Path("bob/bot.py"), "eve/src": tmp_path / "private"})
    programs = {"ann": "python ann/bot.py ann/book.bin ann/bob/bot.py", "bob": "python bob/bot.py"}
    programs |= {"cy": "python cy/bot.py", "dee": "python dee.py", "eve": "python eve/src/bot.py"}
    assert seen(programs) == {"ann": {"ann/bot.py"}, "bob": {"bob/bot.py"}, "cy": set(), "dee": set(), "eve": set()}
    assert plan(programs).unreachable.keys() == {"cy", "dee", "eve"}
    assert seen(programs, program_files=["eve=private"])["eve"] == {"private/bot.py"}
    with pytest.raises(InputError, match="does not follow the link"):
        plan(programs, program_files=["ann=ann/book.bin"])


@pytest.mark.long
def test_one_with_more_single_files_than_a_sandbox_takes_cannot_be_started():
    empty("ann/bot.py", "ann/cluster.secret", *(f"ann/{number}" for number in range(2500)))
    assert "over 2,500 of its files" in plan({"ann": "python ann/bot.py"}).unreachable["ann"]


def test_the_organisers_links_and_those_within_a_folder_are_followed(tmp_path):
    write({"ann": Path("uploads/17"), "uploads/17/bot.py": Path("v2/main.py"), "uploads/17/v2/main.py": ""})
    assert seen({"ann": "python ann/bot.py"}) == {"ann": {"uploads/17/v2/main.py"}}
    assert f"{tmp_path}/ann" in plan({"ann": "python ann/bot.py"}).views["ann"].links


def venv(folder, *editable):
    site = f"{folder}/lib/python3.11/site-packages"
    write({f"{folder}/bin/python": Path(sys.executable), f"{site}/editable.pth": "\n".join(map(str, editable))})
    return {f"{site}/editable.pth"}


def test_the_hosts_venv_is_shown_with_its_editable_installs_but_not_the_checkout_around_them(monkeypatch, tmp_path):
    software = venv(".venv", tmp_path / "src") | empty("src/library.py", "ann/bot.py")
    monkeypatch.setenv("PATH", f"{tmp_path}/.venv/bin")
    assert seen({"ann": "python ann/bot.py"})["ann"] == software


def test_a_version_managers_python_is_shown_without_the_home_around_it(monkeypatch, tmp_path):
    write({"home/.pyenv/shims/python": "#!/bin/sh"})
    files = empty("ann/bot.py", "home/.pyenv/versions/3.12.1/lib/os.py")
    monkeypatch.setenv("PATH", f"{tmp_path}/home/.pyenv/shims")
    assert seen({"ann": "python ann/bot.py"})["ann"] == {"home/.pyenv/shims/python", *files}


def test_an_entrants_venv_or_first_line_shows_nothing_more(tmp_path):
    anns = venv("ann/.venv", tmp_path, tmp_path / "bob", tmp_path / "home") | empty("ann/bot.py")
    write({"ann/.venv/share": tmp_path / "home", "ann/.venv/pyvenv.cfg": f"home = {tmp_path}/bob/.venv/bin"})
    write({"cy/bot": f"#!{tmp_path}/bob/.venv/bin/python {tmp_path}/grades.txt"})
    bobs = venv("bob/.venv") | empty("bob/bot.py")
    views = seen({name: f"{name}/.venv/bin/python {name}/bot.py" for name in ("ann", "bob")} | {"cy": "cy/bot"})
    assert views == {"ann": {*anns, "ann/.venv/pyvenv.cfg"}, "bob": bobs, "cy": {"cy/bot"}}


@pytest.mark.parametrize(
    ("anns", "bobs"),
    [
        ("python subs/ann.py", "python subs/bob.py"),
        ("python subs/ann.py", "./subs/bob"),
        ("python subs/ann.py", "python subs/bob/bot.py"),
        ("python subs/ann.py", "rentier bot subs/bob.py:Bob"),
        ("python subs/ann.py", "java -cp subs/bob.jar Bot"),
        ("python subs/ann.py", "python subs/linked.py"),
        ("python run.py subs/ann.py", "python run.py subs/bob.py"),
    ],
)
def test_a_folder_stays_shared_when_a_rivals_code_is_missing_from_it(anns, bobs):
    empty("run.py", "subs/bob_v2.py", "subs/marks.csv")
    write({"subs/ann.py": "import bob_v2", "subs/linked.py": Path("../grades.txt")})
    views = seen({"ann": anns, "bob": bobs})
    assert (views["ann"] - {"run.py"}, views["bob"] - {"run.py"}) == ({"subs/ann.py"}, set())


def test_the_folder_of_a_missing_program_is_still_its_own():
    write({"subs/ann.py": "open('17/draft.py')", "subs/17/draft.py": ""})
    assert seen({"ann": "python subs/ann.py", "bob": "python subs/17/bot.py"})["ann"] == {"subs/ann.py"}


def test_a_missing_program_or_a_link_takes_nothing_from_a_rival_with_a_folder():
    anns = empty("ann/bot.py", "ann/book.bin")
    write({"cy/src": Path("../ann")})
    assert seen({"ann": "python ann/bot.py", "bob": "python bob/bot.py", "cy": "python cy/src/x.py"})["ann"] == anns
