"""Follow docs/hub.md on a stand-in for a server: namespaces with their own accounts and network."""

import fcntl
import os
import re
import shutil
import socket
import struct
import subprocess
import sys
import sysconfig
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

from playwright.sync_api import expect

from helpers.lab import SETTINGS, Lab, browser_page

ROOT = Path(__file__).resolve().parents[2]
UNSHARE = ["unshare", "--mount", "--net", "--pid", "--mount-proc", "--kill-child"]
HUB, PASSWORD = "http://127.0.0.1:8000", "only for this test"
GUIDE = re.findall(r"```sh\n(.*?)```", (ROOT / "docs/hub.md").read_text("utf-8"), re.DOTALL)
_, ACCOUNTS, START, RELEASE, GRADE = GUIDE


def mount(*arguments):
    subprocess.run(["mount", *map(str, arguments)], check=True)


def become_a_server():
    """Nothing that happens after this is seen outside the namespaces, or outlives them."""
    assert os.getpid() == 1, f"Run this under: {' '.join(UNSHARE)}"
    with socket.socket() as handle:
        fcntl.ioctl(handle, 0x8914, struct.pack("16sH14x", b"lo", 1))  # SIOCSIFFLAGS: up
    mount("-t", "tmpfs", "-o", "mode=755", "tmpfs", "/srv")
    subprocess.run(["cp", "-a", "/etc", "/srv/etc"], check=True)
    mount("--bind", "/srv/etc", "/etc")
    # Python and the checkout may be in a private folder, and a server has them in a public one.
    needed = {
        Path(p).resolve() for p in (sys.base_prefix, sys.prefix, ROOT / "dlhelpers", ROOT / "docs")
    }
    closed = {f for path in needed for f in path.parents if not f.stat().st_mode & 1}
    for folder in sorted(closed | {Path("/home")}):
        mount("--rbind", folder, original := tempfile.mkdtemp(dir=tempfile.mkdtemp(dir="/srv")))
        mount("-t", "tmpfs", "-o", "mode=755", "tmpfs", folder)
        for name in {p.relative_to(folder).parts[0] for p in needed if folder in p.parents}:
            mount("--mkdir", "--rbind", Path(original, name), folder / name)
    os.environ.pop("TMPDIR", None)
    os.environ.setdefault("NODE_PATH", "/usr/share/nodejs")
    os.environ["PATH"] = f"{sysconfig.get_path('scripts')}:{os.environ['PATH']}:/usr/sbin"


@contextmanager
def running_hub():
    """Yields a function that logs someone in, and gives their JupyterLab."""
    become_a_server()
    subprocess.run(["bash", "-ec", ACCOUNTS], cwd=ROOT, check=True)
    hub = subprocess.Popen(["bash", "-c", START], cwd="/")
    with browser_page() as first:
        for _ in range(600):
            assert hub.poll() is None
            with suppress(OSError), socket.create_connection(("127.0.0.1", 8000)):
                if first.request.get(f"{HUB}/hub/login").ok:
                    break
            time.sleep(0.2)
        yield lambda name: Person(first.context.browser, name)


class Person(Lab):
    def __init__(self, browser, name):
        self.name, self.home = name, Path("/home", name)
        subprocess.run(["chpasswd"], input=f"{name}:{PASSWORD}".encode(), check=True)
        for setting, text in SETTINGS.items():
            path = f".jupyter/lab/user-settings/@jupyterlab/{setting}.jupyterlab-settings"
            (self.home / path).parent.mkdir(parents=True, exist_ok=True)
            (self.home / path).write_text(text)
        subprocess.run(["chown", "-R", name, self.home], check=True)
        self.page = browser.new_page(viewport={"width": 1280, "height": 900})
        self.page.set_default_timeout(120_000)
        self.page.goto(HUB)
        self.page.get_by_label("Username").fill(name)
        self.page.get_by_label("Password").fill(PASSWORD)
        self.page.keyboard.press("Enter")
        self.page.locator(".jp-Launcher").wait_for()
        self.address = lambda path: f"{HUB}/user/{name}/{path}?"
        self.notebook = self.page.locator(".jp-NotebookPanel:not(.lm-mod-hidden)")

    def shell(self, commands):
        """Run these on this person's server, and return what they print."""
        name = f"shell{time.monotonic_ns()}"
        self.open_new(self.home, name, f"%%bash\nexec 2>&1; set -e\n{commands}\necho Finished")
        shutil.chown(self.home / f"{name}.ipynb", self.name)
        output = self.run("%%bash")
        expect(output).to_contain_text("Finished")
        assert "CalledProcessError" not in output.inner_text(), output.inner_text()
        return output.inner_text()

    def press(self, button, then):
        """A button in nbgrader's list of assignments, and the text that shows it has worked."""
        self.page.goto(self.address("lab") + "reset")
        self.page.locator(".jp-Launcher").wait_for()
        self.menu("Nbgrader", "Assignment List")
        self.page.get_by_role("button", name=button, exact=True).first.click()
        expect(self.page.get_by_text(then, exact=True).first).to_be_visible()
