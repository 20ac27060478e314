"""A learner's path, without what Windows lacks: fork, POSIX signals, and a UTF-8 console."""

import os
import runpy
import subprocess
import sys
from pathlib import Path, PureWindowsPath

import pytest

from dlhelpers.lessons import lesson_names
from dlhelpers.lessons.building import add_missing_lessons, build_lesson

from helpers.learner import edit, solution

# Each Python process that starts with this on its path is left without them.
WITHOUT_POSIX = """
import os, signal
for name in "fork", "forkpty", "setsid", "mkfifo":
    delattr(os, name)
for name in "SIGALRM", "alarm", "setitimer":
    delattr(signal, name)
open(os.path.join(os.path.dirname(__file__), f"{os.getpid()}.started"), "wb").close()
"""


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="It is the real thing")
def test_check_and_update_in_spawned_processes_and_a_cp1252_console(tmp_path):
    def dlhelpers(*arguments):
        command = [sys.executable, "-m", "dlhelpers", *arguments]
        done = subprocess.run(command, env=os.environ | settings, capture_output=True)
        assert not done.stderr
        return done.stdout.decode("cp1252")

    (tmp_path / "sitecustomize.py").write_text(WITHOUT_POSIX)
    settings = {"PYTHONPATH": str(tmp_path), "PYTHONIOENCODING": "cp1252"}
    # Any text file that we open in the system's own encoding is an error.
    settings |= {
        "PYTHONWARNDEFAULTENCODING": "1",
        "PYTHONWARNINGS": "ignore,error::EncodingWarning",
    }
    add_missing_lessons(folder := tmp_path / "José's 课程", "learner")
    answers = {"relu": "def relu(Z):\n    while True: pass", "sigmoid": solution("sigmoid")}
    edit(path := folder / "03_forward.ipynb", check_relu="# σ", **answers)
    assert "03_forward.ipynb: updated" in dlhelpers("update", folder)
    said = dlhelpers("check", path)
    assert "José's" in said and "1 of " in said and "still running" in said
    assert "+ sigmoid" in said and "x relu" in said
    assert len(list(tmp_path.glob("*.started"))) > 2  # the two commands, and a worker


def test_a_folder_too_deep_for_windows_is_explained():
    require_room = runpy.run_path(Path(__file__).parents[2] / "run.py")["require_room"]
    deep = PureWindowsPath("C:/Users/Ada", *["A rather long folder"] * 5)
    require_room(deep, long_paths=True)
    require_room(deep.parents[2], long_paths=False)
    with pytest.raises(SystemExit, match=r"260 characters.*Move it"):
        require_room(deep, long_paths=False)


def test_the_start_page_explains_a_wrong_kernel_in_text_that_needs_none():
    cells = build_lesson(lesson_names()[0], "learner").cells
    text = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    assert "No module named 'dlhelpers'" in text and "run.py" in text
