"""Each command in the learner's guide works in JupyterLab: after a `!`, and in its terminal."""

import json
import re
import shutil
import sysconfig
from os import environ, pathsep
from pathlib import Path

import pytest
from playwright.sync_api import expect

from dlhelpers.lessons import lesson_names

from helpers.lab import CHROMIUM, NO_CHROMIUM, course

pytestmark = [
    pytest.mark.slow,
    pytest.mark.xdist_group("commands"),
    pytest.mark.skipif(not CHROMIUM, reason=NO_CHROMIUM),
]

GUIDE = (Path(__file__).parents[2] / "docs" / "learners.md").read_text("utf-8")
COMMANDS = {  # what each prints, and its exit status
    "dlhelpers check": ("Next: write", 1),
    "dlhelpers check my-course": ("Next: write", 1),
    "dlhelpers update": ("up to date", 0),
    "dlhelpers update my-course": ("up to date", 0),
    "dlhelpers build --solutions solutions": ("solutions", 0),
}


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    """Started as run.py starts it, from a shell in which the environment is not active."""
    home = tmp_path_factory.mktemp("home")
    path = [p for p in environ["PATH"].split(pathsep) if p != sysconfig.get_path("scripts")]
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PATH", pathsep.join(path))
        with course(home / "my-course", home) as lab:
            lab.folder = home / "my-course"
            yield lab


def assert_solutions_and_remove_them(folder):
    assert sorted(path.stem for path in (folder / "solutions").glob("*.ipynb")) == lesson_names()
    shutil.rmtree(folder / "solutions")


def test_these_are_the_commands_of_the_guide():
    documented = re.findall(r"^dlhelpers [^#\n]*", GUIDE, re.MULTILINE)
    assert documented
    assert {line.strip() for line in documented} <= COMMANDS.keys()


def test_a_learner_sees_no_instructors_menu_and_no_news(lab):
    config = json.loads(lab.page.locator("#jupyter-config-data").text_content())
    assert "@jupyterlab/apputils-extension:announcements" in config["disabledExtensions"]
    menus = lab.page.locator(".lm-MenuBar-itemLabel").all_text_contents()
    assert "Kernel" in menus
    assert "Nbgrader" not in menus
    expect(lab.page.get_by_title("nbgrader Create Assignment")).to_have_count(0)
    expect(lab.notebook.get_by_text("Validate", exact=True)).to_have_count(1)
    assert not list((lab.folder.parent / "config").rglob("page_config.json"))


def test_from_a_cell(lab):
    cells = [
        f"!{command}\nprint('status', _exit_code)  # {n}." for n, command in enumerate(COMMANDS)
    ]
    lab.open_new(lab.folder, "commands", *cells)
    for number, (words, status) in enumerate(COMMANDS.values()):
        output = lab.run(f"# {number}.")
        expect(output).to_contain_text(f"status {status}")
        expect(output).to_contain_text(words)
    assert_solutions_and_remove_them(lab.folder)


@pytest.mark.thorough
def test_from_the_terminal(lab):
    """The terminal draws on a canvas, so what it shows is read from its socket."""
    shown = []
    lab.page.on("websocket", lambda socket: socket.on("framereceived", shown.append))

    def screen():
        return "".join(frame for frame in shown if str(frame).startswith('["stdout"'))

    lab.menu("File", "New", "Terminal")
    lab.wait_until(screen)
    lab.page.locator(".jp-Terminal").click()
    for command, (words, status) in COMMANDS.items():
        shown.clear()
        lab.page.keyboard.type(f"{command}; echo status $?\n")
        lab.wait_until(lambda: re.search(r"status \d", screen()))
        assert f"status {status}\\r" in screen()
        assert words in screen()
    assert_solutions_and_remove_them(lab.folder)
