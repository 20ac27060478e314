"""Start the course as a learner does, and drive JupyterLab in a real browser."""

import os
import re
import secrets
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager, suppress

from playwright.sync_api import expect, sync_playwright

from helpers.learner import write_notebook

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "chrome"))), None)
NO_CHROMIUM = "Needs Chromium on PATH. On Debian: sudo apt-get install chromium"
PATIENCE = 60_000
NUMBERED = re.compile(r"\[\d+\]")
SETTINGS = {
    "notebook-extension/tracker": '{"windowingMode": "none"}',  # every cell is in the page
    "apputils-extension/notification": '{"fetchNews": "false", "checkForUpdates": false}',
}


@contextmanager
def jupyter_server(command, home):
    """Run a command that ends in JupyterLab's options. Yields the address, with its token."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    for name, text in SETTINGS.items():
        path = home / "settings" / "@jupyterlab" / f"{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    folders = {
        "JUPYTERLAB_SETTINGS_DIR": "settings",
        "JUPYTERLAB_WORKSPACES_DIR": "workspaces",
        "JUPYTER_CONFIG_DIR": "config",
        "JUPYTER_DATA_DIR": "data",
        "IPYTHONDIR": "ipython",
    }
    token, root = secrets.token_hex(), f"http://127.0.0.1:{port}"
    options = [f"--port={port}", f"--IdentityProvider.token={token}", "--ip=127.0.0.1"]
    options += ["--no-browser", "--allow-root", "--LabApp.extension_manager=readonly"]
    environment = os.environ | {name: str(home / folder) for name, folder in folders.items()}
    with (home / "server.log").open("w") as log:
        server = subprocess.Popen([*command, *options], env=environment, stdout=log, stderr=log)
    try:
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        for _ in range(PATIENCE // 200):
            assert server.poll() is None, (home / "server.log").read_text()
            with suppress(OSError), direct.open(f"{root}/api"):
                break
            time.sleep(0.2)
        yield lambda path="": f"{root}/{path}?token={token}"
    finally:
        for stop in (server.terminate, server.terminate, server.kill):  # Jupyter can miss a signal
            stop()
            with suppress(subprocess.TimeoutExpired):
                server.wait(10)


@contextmanager
def browser_page(height=900):
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=["--no-proxy-server"])
        context = browser.new_context(viewport={"width": 1280, "height": height})
        context.set_default_timeout(PATIENCE)
        yield context.new_page()
        browser.close()


@contextmanager
def course(folder, home, height=900):
    """`dlhelpers start` on this folder. Yields a Lab at the page that it opens."""
    command = [sys.executable, "-m", "dlhelpers", "start", str(folder), "--"]
    with jupyter_server(command, home) as address, browser_page(height) as page:
        page.goto(address())
        yield Lab(page, address)


class Lab:
    def __init__(self, page, address):
        self.page, self.address = page, address
        self.name = None  # of the notebook that `open` opened
        self.wait_until_idle()

    @property
    def notebook(self):
        return self.page.locator(".jp-NotebookPanel:not(.lm-mod-hidden)")

    def open_new(self, folder, name, *cells):
        write_notebook(folder / f"{name}.ipynb", *cells)
        self.open(name)

    def open(self, name):
        self.name = name
        self.page.goto(self.address(f"lab/tree/{name}.ipynb") + "&reset")
        self.wait_until_idle()

    def wait_until_idle(self):
        expect(self.page.locator("#jp-main-statusbar")).to_contain_text("| Idle")

    def wait_until(self, condition):
        for _ in range(PATIENCE // 300):
            if condition():
                return
            self.page.wait_for_timeout(300)
        raise AssertionError("It never happened.")

    def save(self, path, text):
        """Save the notebook, and wait until its file holds this text."""
        self.page.keyboard.press("ControlOrMeta+s")
        self.wait_until(lambda: path.exists() and text in path.read_text("utf-8"))

    def close_tab(self):
        """Leaves a blank tab in its place."""
        closing, self.page = self.page, self.page.context.new_page()
        closing.close()

    def restart_kernel(self):
        self.menu("Kernel", "Restart Kernel…")
        self.page.locator(".jp-Dialog .jp-mod-accept").click()
        self.wait_until_idle()

    def shut_down_kernel(self):
        self.menu("Kernel", "Shut Down Kernel")
        expect(self.page.locator("#jp-main-statusbar")).to_contain_text("No Kernel")

    def cell(self, text):
        editor = self.page.locator(".cm-content", has_text=text)
        return self.notebook.locator(".jp-CodeCell", has=editor).first

    def run(self, text, new_source=None):
        """Run the first code cell that holds this text, and return its output."""
        editor = self.cell(text).locator(".cm-content")
        editor.click()
        if new_source:
            self.page.keyboard.press("ControlOrMeta+a")
            self.page.keyboard.insert_text(new_source)
        self.page.keyboard.press("Shift+Enter")
        expect(self.cell(text).locator(".jp-InputPrompt")).to_have_text(NUMBERED)
        return self.cell(text).locator(".jp-Cell-outputArea")

    def menu(self, *names):
        self.page.locator(".lm-MenuBar-itemLabel").get_by_text(names[0], exact=True).click()
        for name in names[1:]:
            self.page.locator(".lm-Menu-itemLabel").get_by_text(name, exact=True).click()

    def run_all(self):
        self.menu("Run", "Run All Cells")
        expect(self.notebook.locator(".jp-CodeCell .jp-InputPrompt").last).to_have_text(NUMBERED)


def control(widget, description):
    label = widget.page.locator(".widget-label").get_by_text(description, exact=True)
    return widget.locator(".widget-inline-hbox", has=label)


def press_slider(widget, description, key, times=1):
    handle = control(widget, description).locator(".noUi-handle")
    for _ in range(times):
        handle.press(key)


def drag_slider(widget, description, share):
    """Drag a slider's handle to this share of its track."""
    handle = control(widget, description).locator(".noUi-handle")
    handle.hover()
    track = control(widget, description).locator(".noUi-base").bounding_box()
    widget.page.mouse.down()
    widget.page.mouse.move(track["x"] + share * track["width"], track["y"], steps=30)
    widget.page.mouse.up()
