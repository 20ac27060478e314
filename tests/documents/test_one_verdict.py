"""A real kernel, `dlhelpers check`, `bring_in` and `course grade` agree on every answer."""

import json
import random
import re
from pathlib import Path
from string import Template
from types import SimpleNamespace

import nbformat
import pytest
from click.testing import CliRunner
from jupyter_client.manager import start_new_kernel

from dlhelpers.cli import main
from dlhelpers.lessons.building import DEMO_TAG, lesson_text

from helpers.students import contents, earned, run

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("one verdict")]

SEED = 0
LESSON = "03_forward"
FILE = f"{LESSON}.ipynb"
COST = "-np.{}(Y * np.log(AL) + (1 - Y) * np.log(1 - AL))"
FUNCTIONS = {  # the arguments, the right result, a wrong one, and a call
    "sigmoid": ("Z", "(1 / (1 + np.exp(-Z)), Z)", "(1 / (1 + np.exp(Z)), Z)", "np.eye(2)"),
    "relu": ("Z", "(np.maximum(0, Z), Z)", "(np.abs(Z), Z)", "np.eye(2)"),
    "linear_forward": (
        "A_prev, W, b",
        "(W @ A_prev + b, (A_prev, W, b))",
        "(W @ A_prev - b, (A_prev, W, b))",
        "np.eye(2), np.eye(2), np.ones((2, 1))",
    ),
    "compute_cost": (
        "AL, Y",
        COST.format("mean"),
        COST.format("sum"),
        "np.full((1, 2), 0.5), np.ones((1, 2))",
    ),
}
FRESH_START = """
%reset -f
import os, sys
sys.path[:] = [entry for entry in sys.path if not entry.startswith("lib_")]
for name in [name for name in sys.modules if name.startswith(("tools_", "inner_"))]:
    del sys.modules[name]
sys.path_importer_cache.clear()
os.chdir({folder!r})
"""
WHOSE = "print(not str(__import__('inspect').unwrap({}).__module__).startswith('dlhelpers'))"


def split(text, marker):
    parts = re.split(f"^{marker} (.*)\n", text, flags=re.MULTILINE)[1:]
    return list(zip(parts[::2], parts[1::2], strict=True))


DRESSINGS = dict(split(Path(__file__).with_name("dressings.txt").read_text("utf-8"), "==="))
TRIALS = [(dressing, right) for dressing in DRESSINGS for right in (True, False)]


def deal():
    """Share the trials out among notebooks, one to an exercise."""
    trials = random.Random(SEED).sample(TRIALS, len(TRIALS))
    starts = range(0, len(trials), len(FUNCTIONS))
    return [dict(zip(FUNCTIONS, trials[start:], strict=False)) for start in starts]


def dress(blank, hand):
    notebook = nbformat.reads(blank, 4)
    cells = notebook.cells
    for name, (dressing, right) in hand.items():
        args, value, opposite, example = FUNCTIONS[name]
        if not right:
            value, opposite = opposite, value
        words = {"args": args, "value": value, "opposite": opposite, "example": example}
        for place, text in split(DRESSINGS[dressing], "---"):
            source = Template(text).substitute(words, name=name)
            ids = [cell.id for cell in cells]
            if place == "answer":
                cells[ids.index(name)].source = source
                continue
            positions = {"below": ids.index(f"check_{name}") + 1, "bottom": len(cells)}
            cell = nbformat.v4.new_code_cell(source, id=f"added-{len(cells)}")
            cell.metadata["tags"] = [DEMO_TAG] if place == "demo" else []
            cells.insert(positions.get(place, ids.index(name)), cell)
    return notebook


@pytest.fixture(scope="module")
def kernel():
    """Gives a function that runs a cell, and returns each output's kind and text."""
    manager, client = start_new_kernel()

    def execute(source):
        outputs = []

        def keep(message):
            content = message["content"]
            text = content.get("text") or content.get("data", {}).get("text/plain")
            if text := text or content.get("evalue"):
                outputs.append((message["msg_type"], text))

        client.execute_interactive(source, output_hook=keep, allow_stdin=False, timeout=120)
        return outputs

    yield execute
    client.stop_channels()
    manager.shutdown_kernel(now=True)


def in_a_kernel(kernel, notebook, folder):
    """From the top. The course's own demonstrations only draw, and are left out for speed."""
    kernel(FRESH_START.format(folder=str(folder)))
    passed = {}
    for cell in notebook.cells:
        is_ours = DEMO_TAG in cell.metadata.get("tags", ()) and "dlhelpers" in cell.metadata
        if cell.cell_type == "code" and not is_ours:
            outputs = kernel(cell.source)
            if cell.id.startswith("check_"):
                passed[cell.id.removeprefix("check_")] = outputs[-1][1].startswith("✓")
    return passed


def by_bring_in(kernel, folder):
    kernel(FRESH_START.format(folder=str(folder)))
    outputs = kernel(f"from dlhelpers.workspace import bring_in\nbring_in({LESSON!r})")
    assert [kind for kind, _ in outputs] == ["display_data"], outputs  # the report, and no more
    assert not re.search("^(here|called|defining|hello)$", outputs[0][1], re.MULTILINE)
    answers = {name: "".join(text for _, text in kernel(WHOSE.format(name))) for name in FUNCTIONS}
    return {name: json.loads(answer.lower()) for name, answer in answers.items()}


def by_the_command(folder):
    result = CliRunner().invoke(main, ["check", str(folder / FILE), "--json"])
    return {row["exercise"]: row["status"] == "passed" for row in json.loads(result.stdout)}


def saved_files(folder):
    """With the time of each, since a file that is written again has the same bytes."""
    names = [name for name in contents(folder) if name.suffix in (".py", ".npy", ".ipynb")]
    return {name: (folder / name).stat().st_mtime_ns for name in names}


@pytest.fixture(scope="module")
def verdicts(kernel, new_course, tmp_path_factory):
    course, blank, students = new_course(), lesson_text(LESSON, "learner"), []
    for number, hand in enumerate(deal()):
        notebook, home = dress(blank, hand), tmp_path_factory.mktemp("home")
        (handed_in := course / "submitted" / f"s{number}" / LESSON).mkdir(parents=True)
        for folder in (home, handed_in):
            nbformat.write(notebook, folder / FILE)
        ways = {"kernel": in_a_kernel(kernel, notebook, home)}
        before = saved_files(home)
        ways["bring_in"] = by_bring_in(kernel, home)
        ways["check"] = by_the_command(home)
        assert saved_files(home) == before
        students.append(SimpleNamespace(id=f"s{number}", hand=hand, ways=ways))
    run("grade", course, LESSON)
    found = {}
    for student in students:
        points = earned(course, LESSON, student.id)
        student.ways["grade"] = {name: points[name] > 0 for name in FUNCTIONS}
        for name, trial in student.hand.items():
            found[trial] = {way: passed[name] for way, passed in student.ways.items()}
    return found


@pytest.mark.parametrize(("dressing", "right"), TRIALS)
def test_a_right_answer_passes_everywhere_and_a_wrong_one_nowhere(verdicts, dressing, right):
    everywhere = dict.fromkeys(["kernel", "bring_in", "check", "grade"], right)
    assert verdicts[dressing, right] == everywhere
