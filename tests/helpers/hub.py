"""Follow docs/hub.md on a stand-in for a server: namespaces with their own accounts and network."""

import fcntl
import os
import pwd
import re
import socket
import struct
import subprocess
import sys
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
INSTALLED = "/opt/dlhelpers"  # where the guide has the environment that these tests run in
LONG_HOME = Path("/home/faculty-of-engineering/second-year/learner2")


def mount(*arguments):
    subprocess.run(["mount", *map(str, arguments)], check=True)


def become_a_server():
    """Nothing that happens after this is seen outside the namespaces, or outlives them."""
    assert os.getpid() == 1, f"Run this under: {' '.join(UNSHARE)}"
    with socket.socket() as handle:
        fcntl.ioctl(handle, 0x8914, struct.pack("16sH14x", b"lo", 1))  # SIOCSIFFLAGS: up
    mount("-t", "tmpfs", "-o", "mode=755", "tmpfs", "/srv")
    mount("-t", "tmpfs", "-o", "mode=755", "tmpfs", "/run")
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
    os.environ["PATH"] += ":/usr/sbin"


def start_service(name):
    """As a service manager does: the unit's command, with none of our environment."""
    unit = Path(f"/etc/systemd/system/{name}.service").read_text().replace(INSTALLED, sys.prefix)
    (command,), (folder,), variables = (
        re.findall(rf"^{key}=(.*)", unit, re.MULTILINE)
        for key in ("ExecStart", "WorkingDirectory", "Environment")
    )
    environment = dict(variable.split("=", 1) for variable in variables)
    return subprocess.Popen(command.split(), cwd=folder, env=environment)


@contextmanager
def running_hub():
    """Yields a function that logs someone in, and gives their JupyterLab."""
    become_a_server()
    subprocess.run(["bash", "-ec", ACCOUNTS.replace(INSTALLED, sys.prefix)], cwd=ROOT, check=True)
    LONG_HOME.parent.mkdir(parents=True)
    subprocess.run(["usermod", "--move-home", "--home", LONG_HOME, LONG_HOME.name], check=True)
    hub = start_service(START.split()[-1])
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
        self.name, self.home = name, Path(pwd.getpwnam(name).pw_dir)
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

    def launcher(self):
        self.page.goto(self.address("lab") + "reset")
        self.page.locator(".jp-Launcher").wait_for()

    def shell(self, commands):
        """Type these in this person's terminal, and return what they print."""
        script, log, status = (self.home / f".typed.{name}" for name in ("sh", "log", "status"))
        script.write_text(f"set -e\n{commands}")
        status.unlink(missing_ok=True)
        self.launcher()
        self.menu("File", "New", "Terminal")
        self.page.locator(".xterm-screen").last.click()
        self.page.wait_for_timeout(1000)
        self.page.keyboard.type(f"bash {script} > {log} 2>&1; echo $? > {status}\n")
        self.wait_until(lambda: status.exists() and status.read_text())
        assert status.read_text() == "0\n", log.read_text()
        return log.read_text()

    def restart_server(self):
        self.page.goto(f"{HUB}/hub/home")
        self.page.get_by_text("Stop My Server").click()
        self.page.get_by_text("Start My Server").click()
        self.page.locator("#jp-MainLogo").wait_for()

    def press(self, button, then):
        """A button in nbgrader's list of assignments, and the text that shows it has worked."""
        self.launcher()
        self.menu("Nbgrader", "Assignment List")
        self.page.get_by_role("button", name=button, exact=True).first.click()
        expect(self.page.get_by_text(then, exact=True).first).to_be_visible()
