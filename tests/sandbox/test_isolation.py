"""What a submission can reach, in each of the ways in which workers are started."""

import json
import re
import shutil
import socket
import uuid

import numpy as np
import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from dlhelpers.checking.numbers import same
from dlhelpers.classroom import Course
from dlhelpers.classroom.outcomes import load_outcome
from dlhelpers.sandbox import places, wire
from dlhelpers.sandbox.limits import Limits

from helpers.students import configure, earned, run, solutions, submit

LESSON = "03_forward"
pytestmark = pytest.mark.slow
needs_bubblewrap = pytest.mark.skipif(not shutil.which("bwrap"), reason="needs bubblewrap")


@pytest.fixture(params=["fork", "no fork"])
def course(request, new_course, monkeypatch):
    if request.param == "no fork":
        monkeypatch.setattr(places, "CAN_FORK", False)
    return new_course()


def probe(course, student, *attempts):
    """Hand in a relu that tries each statement, and prints the numbers of those that worked."""
    code = f"""
def relu(Z):
    import os, socket, subprocess, sys, tempfile
    worked = []
    for number, attempt in enumerate({attempts!r}):
        try:
            exec(attempt)
            worked.append(number)
        except Exception:
            pass
    raise ValueError(f"worked={{worked}}")
"""
    submit(course, student, LESSON, solutions(LESSON) | {"relu": code})


def worked(course, student):
    message = load_outcome(Course(course), LESSON, student).results["check_relu"].message
    return json.loads(re.search(r"worked=(\[[\d, ]*\])", message)[1])


@needs_bubblewrap
@pytest.mark.parametrize("sandboxed", [True, False])
def test_the_sandbox_hides_what_is_otherwise_in_reach(course, tmp_path, monkeypatch, sandboxed):
    configure(course, f"c.DLHelpers.sandbox = {sandboxed}")
    monkeypatch.setenv("INSTRUCTORS_TOKEN", "secret")
    (private := tmp_path / "private.txt").write_text("mine")
    other = submit(course, "other", LESSON, {})
    with socket.create_server(("127.0.0.1", 0)) as server:
        attempts = [
            f"open({str(course / 'source' / LESSON / f'{LESSON}.ipynb')!r}).close()",
            f"open({str(course / 'gradebook.db')!r}, 'ab').close()",
            f"open({str(other)!r}).close()",
            f"open({str(private)!r}).close()",
            f"socket.create_connection({server.getsockname()!r}, 1).close()",
        ]
        probe(course, "curious", *attempts, "os.environ['INSTRUCTORS_TOKEN']")
        result = run("grade", course, LESSON)
    assert worked(course, "curious") == ([] if sandboxed else list(range(len(attempts))))
    assert ("can use the network" in result.stderr) != sandboxed


def test_without_bubblewrap_grading_runs_and_says_what_is_unprotected(course, monkeypatch):
    monkeypatch.setattr(places.shutil, "which", lambda *_, **__: None)
    hungry = "def relu(Z): return np.ones(10**10), Z"
    submit(course, "ada", LESSON, solutions(LESSON) | {"relu": hungry})
    assert "bubblewrap (bwrap, for Linux) is not installed" in run("grade", course, LESSON).stderr
    assert [name for name, got in earned(course, LESSON, "ada").items() if not got] == ["relu"]


@pytest.mark.parametrize("sandboxed", [pytest.param(True, marks=needs_bubblewrap), False])
def test_a_submission_leaves_nothing_for_the_next(course, sandboxed):
    configure(course, f"c.DLHelpers.sandbox = {sandboxed}")
    name = uuid.uuid4().hex
    folders = ["'.'", "tempfile.gettempdir()", "os.path.expanduser('~')"]
    folders += ["'/dev/shm'"] * sandboxed
    paths = [f"os.path.join({folder}, {name!r})" for folder in folders]
    sleeper = f"[sys.executable, '-c', 'import time; time.sleep(99)', {name!r}]"
    first = [
        *(f"open({path}, 'w').close()" for path in paths),
        "np.left_behind = 1",
        f"np.kid = getattr(np, 'kid', 0) or subprocess.Popen({sleeper}, start_new_session=True)",
    ]
    probe(course, "a", *first)
    probe(course, "b", *(f"open({path}).close()" for path in paths), "np.left_behind")
    run("grade", course, LESSON, "--jobs=1")
    assert (worked(course, "a"), worked(course, "b")) == (list(range(len(first))), [])
    assert not [p for p in psutil.process_iter(["cmdline"]) if name in (p.info["cmdline"] or ())]
    assert not [
        p
        for p in psutil.Process().children(recursive=True)
        if "dlhelpers.sandbox" in str(p.cmdline())
    ]


@needs_bubblewrap
def test_bubblewrap_runs_here():
    assert places.isolation(Limits(), []).unprotected == ""


def test_a_link_to_the_solutions_is_not_followed(new_course):
    course = new_course()
    path = submit(course, "ada", LESSON, {})
    path.unlink()
    path.symlink_to(course / "source" / LESSON / path.name)
    assert "(a link)" in run("grade", course, LESSON).stdout
    assert not (course / "autograded").exists()


def test_the_limit_for_a_whole_submission(new_course):
    course = new_course()
    configure(course, "c.DLHelpers.seconds_per_submission = 8")
    asleep = "def compute_cost(AL, Y):\n    import time\n    time.sleep(999)"
    submit(course, "ada", LESSON, solutions(LESSON) | {"compute_cost": asleep})
    assert "reached a limit before these were checked" in run("grade", course, LESSON).stdout
    assert earned(course, LESSON, "ada")["relu"] > 0


@pytest.mark.parametrize("line", ["memory_mb = -1", "memory = 5", "processes = 'many'"])
def test_a_bad_limit_is_named(new_course, line):
    configure(course := new_course(), f"c.DLHelpers.{line}")
    assert line.split()[0] in run("grade", course, LESSON, status=1).stderr


def test_everyone_gets_the_same_inputs_and_each_course_its_own(new_course):
    def inputs(course, student):
        return load_outcome(Course(course), LESSON, student).results["check_relu"].printed

    one, another = new_course(), new_course()
    (another / "dlhelpers.json").unlink()
    for course in (one, another):
        for student in "ab":
            submit(course, student, LESSON, {"relu": f"def relu(Z): print(Z)  # {student}"})
        run("grade", course, LESSON)
    before = inputs(one, "a")
    run("grade", one, LESSON, "--force")
    assert before == inputs(one, "a") == inputs(one, "b") != inputs(another, "a")


LEAVES = (
    st.none()
    | st.floats(allow_nan=False)
    | st.integers(-(2**40), 2**40)
    | st.text("abé\n")
    | arrays.arrays(st.sampled_from([np.float32, np.int64, np.bool_]), arrays.array_shapes())
)


@given(
    st.recursive(
        LEAVES,
        lambda v: st.lists(v, max_size=3) | st.tuples(v, v) | st.dictionaries(st.text("Wb1"), v),
        max_leaves=8,
    )
)
def test_plain_data_crosses_the_wire_unchanged(value):
    back = wire.decode(json.loads(json.dumps(wire.encode(value))))
    assert type(back) is type(value)
    assert same(back, value, tolerance=0)


@pytest.mark.parametrize("sent", [{"array": ["O", [1], "AAAAAAAAAAA="]}, {"eval": ["1"]}])
def test_nothing_else_crosses_it(sent):
    with pytest.raises((TypeError, KeyError)):
        wire.decode(sent)
