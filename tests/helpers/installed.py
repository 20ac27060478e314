"""Try an installation, from a lesson running to a submission graded. It needs no test library.

Run it with that installation's Python. It works in a new folder with spaces and accents.
"""

import csv
import json
import os
import re
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import suppress
from pathlib import Path

LESSON = "03_forward"
# Nothing of the installation is on PATH, as in an environment that was never activated.
ENVIRONMENT = {"PATH": os.defpath} | {n: os.environ[n] for n in ["SYSTEMROOT"] if n in os.environ}
PYTHON = [sys.executable, "-P", "-m"]


def run(*command):
    done = subprocess.run([*PYTHON, *command], env=ENVIRONMENT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def wait_for(port):
    """JupyterLab prints its address before it listens there."""
    for _ in range(300):
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return
        time.sleep(0.2)


def start():
    options = ["--no-browser", "--allow-root", "--ip=127.0.0.1"]
    command = [*PYTHON, "dlhelpers", "start", "--", *options]
    with subprocess.Popen(command, env=ENVIRONMENT, stderr=subprocess.PIPE, text=True) as server:
        try:
            found = (
                re.search(r"(http://127[\d.:]+)/lab\S*(\?token=\w+)", l) for l in server.stderr
            )
            root, token = next(filter(None, found)).groups()
            wait_for(int(root.rpartition(":")[2]))
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            assert b"jupyterlab-manager" in direct.open(f"{root}/lab{token}").read()  # widgets
            assert json.load(direct.open(f"{root}/api/contents/{LESSON}.ipynb{token}"))["content"]
        finally:
            server.kill()


def learn():
    run("dlhelpers", "build", "--solutions", "mes réponses")
    run("nbconvert", "--execute", "--inplace", f"mes réponses/{LESSON}.ipynb")
    assert "Largest gap" in Path(f"mes réponses/{LESSON}.ipynb").read_text("utf-8")  # a widget
    assert "All " in run("dlhelpers", "check", f"mes réponses/{LESSON}.ipynb")
    assert "up to date" in run("dlhelpers", "update")


def teach():
    Path("class.csv").write_text("id\nada\n")
    Path("inbox").mkdir()
    Path(f"mes réponses/{LESSON}.ipynb").rename("inbox/ada.ipynb")
    for command, *arguments in (
        ("init", "--lesson", LESSON),
        ("roster", "class.csv"),
        ("collect", LESSON, "inbox"),
        *((command, LESSON) for command in ("grade", "feedback", "report", "export")),
    ):
        printed = run("dlhelpers", "course", command, "cours d'été", *arguments)
    (row,) = csv.DictReader(printed.splitlines())
    assert float(row["score"]) == float(row["max_score"]) - 2, row  # all but the written answer


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix="à l'école ", ignore_cleanup_errors=True) as folder:
        os.chdir(folder)
        ENVIRONMENT |= {"HOME": folder, "USERPROFILE": folder}
        for step in (start, learn, teach):
            step()
            print(f"{step.__name__}: passed", flush=True)
        os.chdir(Path(folder).parent)
