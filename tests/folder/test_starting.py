"""The first minute: installing shows that it is alive, and starting says little."""

import os
import re
import runpy
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from helpers.installed import wait_for

RUN = runpy.run_path(Path(__file__).parents[2] / "run.py")


@pytest.mark.parametrize("status", [0, 3])
def test_an_installer_is_heard_in_full_only_if_it_fails(status, capsys):
    command = [sys.executable, "-c", f"print('the cause'); raise SystemExit({status})"]
    assert RUN["succeeds"]("Installing", command) == (status == 0)
    said = capsys.readouterr()
    assert f"Installing: {'failed' if status else 'done'} after" in said.out
    assert said.err == ("the cause\n" if status else "")


@pytest.mark.parametrize(("uv", "order"), [("/bin/uv", ["uv", "pip"]), (None, ["pip"])])
def test_uv_is_tried_first_where_there_is_one(uv, order, monkeypatch):
    monkeypatch.setattr("shutil.which", lambda _: uv)
    assert [title.split()[-1] for title, _ in RUN["installers"]()] == order


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="It sends Ctrl-C as a signal")
def test_starting_says_where_and_how_to_stop_and_stops_without_a_traceback(tmp_path):
    command = [sys.executable, "-m", "dlhelpers", "start", "--", "--no-browser", "--ip=127.0.0.1"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    environment = os.environ | {"HOME": str(tmp_path)}
    with subprocess.Popen(command, cwd=tmp_path, env=environment, **pipes) as server:
        try:
            folder, address, stopping = (server.stdout.readline() for _ in range(3))
            wait_for(int(re.search(r"127.0.0.1:(\d+)/lab\S*token=\w+", address)[1]))
            server.send_signal(signal.SIGINT)
            rest, _ = server.communicate(timeout=60)
        finally:
            server.kill()
    assert str(tmp_path / "my-course") in folder and "Ctrl-C" in stopping
    assert (rest, server.returncode) == ("JupyterLab has stopped.\n", 0)


def test_a_course_in_a_folder_with_accents_is_found_in_any_code_page(tmp_path):
    course = tmp_path / "Zoë Á"
    (packages := course / ".venv/Lib/site-packages").mkdir(parents=True)
    (course / "part_of_the_course.py").touch()
    (note := packages / "_editable_impl_dlhelpers.pth").write_text(str(course), "utf-8")
    RUN["spell_path_in_ascii"](course / ".venv")
    assert note.read_bytes().isascii()
    use = "import site, sys; site.addsitedir(sys.argv[1]); import part_of_the_course"
    assert subprocess.call([sys.executable, "-S", "-c", use, packages]) == 0
