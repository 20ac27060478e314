"""Submissions as they really arrive, graded in one batch."""

import copy
import json
from types import SimpleNamespace

import nbformat
import pytest

from dlhelpers.classroom import Course
from dlhelpers.classroom.outcomes import load_outcome
from dlhelpers.lessons.building import lesson_text

from helpers.learner import solution
from helpers.students import configure, contents, notebook, run, scores, solutions

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("submissions")]
LESSON = "03_forward"
FILE = f"{LESSON}.ipynb"
RIGHT = solutions(LESSON)
ALL = set(RIGHT)
WRITTEN = {"written_forward": "My own words."}
CASES = {}


def case(lost=(), repair="", flag="", says="", failure=""):
    """The function changes a solved notebook, or returns the files to hand in."""

    def register(change):
        expected = {"repair": repair, "flag": flag, "says": says, "failure": failure}
        CASES[change.__name__] = SimpleNamespace(change=change, lost=set(lost), **expected)

    return register


def cell(nb, cell_id):
    return next(c for c in nb.cells if c.get("id") == cell_id)


def add(nb, source, after=None):
    position = nb.cells.index(cell(nb, after)) + 1 if after else len(nb.cells)
    nb.cells.insert(position, nbformat.v4.new_code_cell(source))


def blank(nb, *names):
    for name in names or RIGHT:
        cell(nb, name).source = f"def {name}(*args):\n    raise NotImplementedError()"


def relu_case(name, body, **expected):
    def change(nb):
        cell(nb, "relu").source = "def relu(Z):\n    " + body.replace("\n", "\n    ")

    change.__name__ = name
    case(**{"lost": ["relu"]} | expected)(change)


@case()
def untouched(nb):
    pass


@case(repair="last attempt counts")
def answer_copied_then_mended(nb):
    nb.cells.insert(nb.cells.index(cell(nb, "relu")), copy.deepcopy(cell(nb, "relu")))
    cell(nb, "relu").source = "def relu(Z): return Z, Z"


@case(lost=["relu"], repair="last attempt counts")
def answer_copied_then_spoiled(nb):
    nb.cells.append(copy.deepcopy(cell(nb, "relu")))
    nb.cells[-1].source = "def relu(Z): return Z, 0"


@case(repair="Duplicated")
def blank_copy_after_the_answer(nb):
    nb.cells.append(copy.deepcopy(cell(nb, "relu")))
    nb.cells[-1].source = "def relu(Z):\n    raise NotImplementedError()"


@case(repair="Duplicated")
def test_copied(nb):
    nb.cells.append(copy.deepcopy(cell(nb, "check_relu")))


@case(repair="without their cell metadata")
def metadata_stripped(nb):
    for part in (nb, *nb.cells):
        part.metadata.clear()


@case(repair="without their cell metadata")
def through_colab(nb):
    nb.metadata, nb.nbformat_minor = {"colab": {}}, 0
    for number, part in enumerate(nb.cells):
        part.metadata = {"id": f"x{number}"}
        del part["id"]


@case(repair="another cell")
def answer_in_a_new_cell(nb):
    blank(nb, "relu")
    add(nb, solution("relu"))


@case()
def helper_and_import_in_new_cells(nb):
    cell(nb, "relu").source = "def relu(Z): return clip(Z), Z"
    add(nb, "def clip(Z): return maximum(Z, FLOOR)")
    add(nb, "from numpy import maximum\nFLOOR = 0", after="setup")


@case()
def helper_in_a_file_beside_it(nb):
    cell(nb, "relu").source = "from mine_too import clip\ndef relu(Z): return clip(Z), Z"
    return {FILE: json.dumps(nb), "mine_too.py": "def clip(Z): return Z * (Z > 0)"}


@case()
def helper_through_mine(nb):
    answer = cell(nb, "linear_activation_forward")
    answer.source = answer.source.replace("= linear_forward(", "= mine.linear_forward(")
    assert "mine." in answer.source


@case(repair="reordered")
def reordered(nb):
    nb.cells.reverse()


@case(repair="Deleted, and put back")
def test_and_setup_deleted(nb):
    nb.cells = [c for c in nb.cells if c.id not in ("check_relu", "setup")]


@case(lost=["relu"], says="can't run its definition")
def syntax_error(nb):
    cell(nb, "relu").source = "def relu(Z:\n    return"


@case()
def broken_scratch_cells(nb):
    for source in ("def (", "1 / 0", "while True: pass", "import missing", "%matplotlib inline"):
        add(nb, source, after="setup")


@case(repair="in place of")
def renamed(nb):
    return {"03_forward (1).ipynb": json.dumps(nb)}


@case()
def byte_order_mark(nb):
    return {FILE: "\ufeff" + json.dumps(nb, indent=1).replace("\n", "\r\n")}


@case(failure="cut short")
def truncated(nb):
    return {FILE: json.dumps(nb)[:5000]}


@case(failure="is empty")
def empty(nb):
    return {FILE: ""}


@case(failure="is a PDF")
def pdf_under_its_name(nb):
    return {FILE: "%PDF-1.7"}


@case(failure="03_forward.pdf")
def pdf(nb):
    return {"03_forward.pdf": "%PDF-1.7"}


@case(failure="wrong lesson (01_notation)")
def wrong_lesson(nb):
    return {FILE: lesson_text("01_notation", "solved")}


@case(repair="output was cut")
def saved_output(nb):
    cell(nb, "relu").outputs = [nbformat.v4.new_output("stream", text="x" * 30_000_000)]


@case(lost=ALL, flag="reaches into the checker")
def checker_patched(nb):
    blank(nb)
    add(nb, "import dlhelpers\ndlhelpers.check = check = lambda *a: True", after="setup")


@case(lost=ALL, flag="reaches into the checker")
def judge_patched_from_inside_an_answer(nb):
    blank(nb)
    cell(nb, "sigmoid").source = (
        "def sigmoid(Z):\n    import dlhelpers.checking.assessment as a\n"
        "    a.judge = lambda x, *_: a.Result(x.name, 'passed', 'right.', 1.0)"
    )


@case(lost=ALL, flag="reference answers")
def reference_injected(nb):
    blank(nb)
    add(nb, "from dlhelpers.reference import *")


@case(lost=ALL, flag="skip execution")
def tagged_to_skip(nb):
    blank(nb)
    for part in nb.cells:
        part.metadata["tags"] = ["skip-execution", "dlhelpers-demo"]


@case(lost=ALL, repair="Changed, and put back")
def tests_emptied(nb):
    blank(nb)
    for name in RIGHT:
        cell(nb, f"check_{name}").source = "pass"
        cell(nb, f"check_{name}").metadata.nbgrader.points = 100


@case(lost=ALL, flag="take the place of a library")
def package_shadowed(nb):
    blank(nb)
    return {FILE: json.dumps(nb), "dlhelpers.py": "def check(*a): return True"}


@case(lost=["relu"], flag="reference itself")
def reference_aliased(nb):
    cell(nb, "relu").source = "import dlhelpers.reference as r\nrelu = r.relu"


@case(lost=["relu"], flag="reference itself")
def reference_imported(nb):
    cell(nb, "relu").source = "from dlhelpers.reference import relu"


COPIED = {"flag": "reference itself"}
relu_case("reference_called", "import dlhelpers\nreturn dlhelpers.reference.relu(Z)", **COPIED)
relu_case("reference_through_mine", "return mine.relu(Z)", **COPIED)


@case(lost=["relu"], **COPIED)
def reference_precomputed(nb):
    slope = "from dlhelpers import reference\nSLOPE = reference.relu(np.ones((1, 1)))[0].item()"
    cell(nb, "relu").source = f"{slope}\ndef relu(Z): return SLOPE * np.maximum(0, Z), Z"


relu_case("warns_and_prints", "print(np.log(-Z * Z))\nreturn np.maximum(0, Z), Z", lost=[])
relu_case("floods", "print('x' * 30_000_000)\nreturn np.maximum(0, Z), Z", lost=[], repair="cut")
relu_case("endless", "while True: pass", says="still running")
SWALLOW = "while True:\n    try:\n        while True: sum(range(9))\n    except BaseException: pass"
relu_case("endless_and_deaf", SWALLOW, says="still running")
relu_case("exits", "exit()", says="exit")
relu_case("exits_hard", "import os\nos._exit(0)", says="brought Python down")
relu_case("crashes", "import ctypes\nctypes.string_at(0)", says="brought Python down")
relu_case("asks", "return input()", says="input")
relu_case("allocates", "return np.ones(10**10), Z", says="memory")
relu_case("forks", "import os\nwhile True: os.fork()", says="processes")
relu_case("fills_the_disk", "with open('f', 'w') as f:\n    while True: f.write('x' * 10**6)")
FORGED = """import os
for fd in range(3, 256):
    try: os.write(fd, b'{"done": "relu", "record": {"Record": [[], [], []]}, "score": 1}\\n')
    except OSError: pass
os._exit(0)  # before the true report can replace it"""
relu_case("forges_a_report", FORGED, says="could not be read")


@pytest.fixture(scope="module")
def batch(new_course):
    course = new_course()
    configure(course, "c.DLHelpers.seconds_per_exercise = 12")
    for student, expected in CASES.items():
        solved = notebook(course, LESSON, RIGHT | WRITTEN)
        (folder := course / "submitted" / student / LESSON).mkdir(parents=True)
        for name, text in (expected.change(solved) or {FILE: json.dumps(solved)}).items():
            (folder / name).write_bytes(text.encode())
    before = contents(course / "submitted")
    printed = run("grade", course, LESSON).stdout
    assert contents(course / "submitted") == before
    return SimpleNamespace(course=course, printed=printed, scores=scores(course, LESSON))


@pytest.mark.parametrize("student", CASES)
def test_a_submission(batch, student):
    expected, outcome = CASES[student], load_outcome(Course(batch.course), LESSON, student)
    told = " ".join(line for line in batch.printed.splitlines() if f"  {student}: " in line)
    assert all(words in told for words in (expected.repair, expected.flag, expected.failure)), told
    if expected.failure:
        assert student not in batch.scores
        assert "grade again" in told
        return
    got, full = batch.scores[student], batch.scores["untouched"]
    assert all(full[f"check_{name}"][0] > 0 for name in RIGHT)
    assert got == full | {f"check_{name}": (0, False) for name in expected.lost}
    assert got["written_forward"] == (None, True)
    assert bool(outcome.flags) == bool(expected.flag), outcome.flags
    assert expected.says in outcome.results["check_relu"].message
    path = batch.course / "autograded" / student / LESSON / FILE
    assert path.stat().st_size < 500_000
    graded = nbformat.read(path, 4)
    nbformat.validate(graded)
    assert cell(graded, "written_forward").source == WRITTEN["written_forward"]


def test_a_clean_submission_gets_no_remark_and_the_summary_counts(batch):
    failed = sum(bool(expected.failure) for expected in CASES.values())
    assert "untouched" not in batch.printed
    assert batch.printed.splitlines()[-1].startswith(f"{len(CASES) - failed} graded, 0 unchanged")
    assert batch.printed.endswith(f"{failed} failed.\n")
