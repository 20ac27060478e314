"""The search for the lines at fault."""

import ast
import gc
from pathlib import Path

import lines as benchmark
import numpy as np
import pytest

from dlhelpers import check
from dlhelpers.checking import EXERCISES, Case, Exercise
from dlhelpers.checking.locating.bench import Bench
from dlhelpers.checking.locating.restraints import OutOfSteps
from dlhelpers.checking.locating.watching import Rewriter, Watcher

from helpers.learner import define, solution

BACKWARD = """
def linear_backward(dZ, cache):
    A_prev, W, b = cache
    m = A_prev.shape[1]
    dW = dZ @ A_prev.T / m
    db = dZ.sum(axis=1, keepdims=True) / m
    dA_prev = W.T @ dZ
    return dA_prev, dW, db
"""
WRONG_DW = BACKWARD.replace("A_prev.T / m", "A_prev.T / (m + 2)")
SLIPS = Path(benchmark.__file__).with_name("slips")
TUNING = benchmark.read_answers(SLIPS / "tuning")


@pytest.fixture(autouse=True)
def searching(monkeypatch):
    monkeypatch.delenv("DLHELPERS_FIND_LINES")


def checked(*cells, name="linear_backward", **variables):
    return check(define(*cells, **variables)[name])


def silent(value, reason):
    """A case where the right mend is found, but isn't sure enough for its line to be given."""
    return pytest.param(value, marks=pytest.mark.xfail(reason=reason, strict=True))


def run_watched(code):
    (watcher := Watcher()).start(100_000, 0)
    tree = Rewriter(closely=False)(ast.parse(code))
    exec(compile(tree, "<test>", "exec"), namespace := {"np": np} | watcher.names)
    return namespace


def test_a_slip_with_no_name_gets_its_line_and_what_was_seen_there_but_not_its_mend():
    result = checked(WRONG_DW)
    assert result.lines == ("dW = dZ @ A_prev.T / (m + 2)",)
    assert "Look at line 4 of linear_backward:" in result.message
    assert "dZ was an array (" in result.message
    assert "A_prev.T / m" not in result.message + result._repr_html_()


def test_the_line_is_where_the_slip_is_and_not_where_python_stops():
    result = checked(BACKWARD.replace("A_prev, W, b = cache", "W, A_prev, b = cache"))
    assert result.code == "dW = dZ @ A_prev.T / m" or "W.T @ dZ" in result.code
    assert result.lines == ("W, A_prev, b = cache",)


def test_two_slips_get_two_lines():
    result = checked(WRONG_DW.replace("W.T @ dZ", "-W.T @ dZ"))
    assert result.lines == ("dW = dZ @ A_prev.T / (m + 2)", "dA_prev = -W.T @ dZ")


@pytest.mark.parametrize(
    "slip",
    ["A.shape[2]", silent("A.shape[0]", "count(A_prev[0]) would mend it too")],
)
def test_a_slip_in_the_learners_own_helper_is_found_in_its_cell(slip):
    helper = f"def count(A):\n    return {slip}"
    result = checked(helper, BACKWARD.replace("A_prev.shape[1]", "count(A_prev)"))
    assert [(s.place, s.text) for s in result.suspects] == [("line 2 of count", f"return {slip}")]


def test_a_store_into_the_result_of_a_call_does_not_end_the_search():
    code = WRONG_DW.replace("    return", "    db.copy()[0] = 0\n    return")
    assert checked(code).lines == ("dW = dZ @ A_prev.T / (m + 2)",)


@pytest.mark.parametrize(
    "harmless",
    ["db[:, :1] += 0", "m, m, m = 1, m, m", "np.sum(db)", "assert m == m and m == m"],
)
def test_a_harmless_statement_neither_ends_the_search_nor_hides_the_slip(harmless):
    code = BACKWARD.replace("    return", f"    {harmless}\n    return").replace("W.T @", "W @")
    assert checked(code).lines == ("dA_prev = W @ dZ",)


def test_a_wrong_value_is_blamed_where_it_is_made_and_not_where_it_is_used():
    code = """
    def multiclass_cost(AL, Y):
        logs = np.log((AL * Y).sum(axis=0))
        total = -logs.sum()
        m = Y.shape[0]
        cost = total / m
        return cost
    """
    assert checked(code, name="multiclass_cost").lines == ("m = Y.shape[0]",)


def test_a_condition_that_crashes_a_loop_at_once_is_not_taken_for_one_that_fails_later():
    code = """
    def count_parameters(layer_dims):
        for place, units in enumerate(layer_dims):
            if units == 0:
                total = 0
            else:
                total += units * (layer_dims[place - 1] + 1)
        return total
    """
    assert checked(code, name="count_parameters").lines == ("if units == 0:",)


def test_an_entry_that_is_never_put_back_is_blamed_on_its_last_change():
    code = """
    def numerical_gradient(cost_of, parameters, name, epsilon=1e-6):
        array = parameters[name]
        slopes = np.zeros(array.shape)
        for spot in np.ndindex(array.shape):
            kept = array[spot]
            array[spot] = kept + epsilon
            up = cost_of(parameters)
            array[spot] = kept - epsilon
            slopes[spot] = (up - cost_of(parameters)) / (2 * epsilon)
        return slopes
    """
    assert checked(code, name="numerical_gradient").lines == ("array[spot] = kept - epsilon",)


@pytest.mark.parametrize(("name", "innocent"), [("variance", "made"), ("std", "used")])
def test_the_learners_name_for_a_value_says_which_line_is_not_at_fault(name, innocent):
    lines = {
        "made": f"{name} = 2 / fan_in",
        "used": f'net[f"W{{l}}"] = rng.normal(0, {name}, (units, fan_in))',
    }
    code = f"""
    def initialize_parameters_he(layer_dims, seed=0):
        rng, net = np.random.default_rng(seed), {{}}
        for l in range(1, len(layer_dims)):
            fan_in, units = layer_dims[l - 1], layer_dims[l]
            {lines["made"]}
            {lines["used"]}
            net[f"b{{l}}"] = np.zeros((units, 1))
        return net
    """
    del lines[innocent]
    assert checked(code, name="initialize_parameters_he").lines == tuple(lines.values())


@pytest.mark.parametrize(
    "code",
    [
        "x = []; x.append(x)",
        "x = []; y = [x]; _ = x.insert(0, (1, y))",
        "x = [0, 0, 0]; x[1] = x",
        "x = {}; x['a'], y = x, 0",
        "x = []; x += [x]",
        "x = 0\nfor _ in range(20): x = [x, x]",
        "x = 0\nfor _ in range(3): x = [x] * 100",
        "np.random.default_rng().choice(3, size=np.array([2000, 2000]))",
        "np.random.default_rng().integers(0, 2, (2000, 2000))",
        "np.ones(np.array([2000, 2000]))",
        "2 ** 10 ** 4",
        "x = [3]\nfor _ in range(12): x.append(x[-1] * x[-1])",
        "x = ['ab']\nfor _ in range(20): x.append(x[-1] + x[-1])",
        "def f(x, n): return f(x + x, n - 1) if n else 0\nf([0], 20)",
        "(lambda n: n**200)(3**100) > 0",
        "import itertools\nsum(itertools.count())",
        "from itertools import cycle\nmax(cycle([1, 2]))",
        "np.mgrid[:2000, :2000].ndim",
    ],
)
def test_a_trial_is_stopped_before_work_that_could_not_be_interrupted(code):
    with pytest.raises(OutOfSteps):
        run_watched(code)


def test_numpys_indexers_work_in_a_trial_but_cannot_be_looped_over_for_ever():
    assert run_watched("x = np.r_[0, 2:4]")["x"].tolist() == [0, 2, 3]
    with pytest.raises(TypeError):
        run_watched("next(iter(np.r_))")


@pytest.mark.parametrize("method", ["random", "standard_normal"])
def test_a_generator_is_never_given_an_output_to_fill_since_a_wrong_one_crashes_python(method):
    with pytest.raises(TypeError):
        run_watched(f"np.random.default_rng().{method}(3, float, np.zeros(3))")


def test_large_bounds_and_shared_rows_are_no_reason_to_stop():
    assert run_watched("x = [[np.random.default_rng().integers(10**6, 10**6 + 1)]] * 2")["x"] == [
        [10**6],
        [10**6],
    ]


@pytest.mark.parametrize(
    "so_far",
    ["total", silent("total % 10**9", "the mend leaves an operation that changes nothing")],
)
def test_an_endless_loop_is_found_within_the_budget_of_steps(so_far, monkeypatch):
    monkeypatch.setattr("dlhelpers.checking.guards.SECONDS_PER_CALL", 0.1)
    code = f"""
    def count_parameters(layer_dims):
        total, l = 0, 1
        while l < len(layer_dims):
            total = {so_far} + layer_dims[l] * (layer_dims[l - 1] + 1)
            l *= 1
        return total
    """
    assert checked(code, name="count_parameters").lines == ("l *= 1",)


def test_a_function_with_too_many_possible_edits_keeps_its_verdict(monkeypatch):
    monkeypatch.setattr("dlhelpers.checking.locating.search.MOST_PROPOSALS", 100)
    result = checked(WRONG_DW)
    assert (result.status, result.lines) == ("failed", ())


def test_an_instructors_exercise_needs_nothing_more(monkeypatch):
    right = "def centre(X):\n    means = X.mean(axis=1, keepdims=True)\n    return X - means"
    exercise = Exercise(
        define(right)["centre"],
        lambda rng: [Case((rng.normal(size=(3, m)),)) for m in (7, 2)],
        returns=("X",),
        hints=(),
    )
    monkeypatch.setitem(EXERCISES, "centre", exercise)
    assert checked(right.replace("X - means", "X + means"), name="centre").lines == (
        "return X + means",
    )


@pytest.mark.parametrize(
    "code",
    [
        solution("linear_backward"),
        "def linear_backward(dZ, cache):\n    raise NotImplementedError",
    ],
    ids=["right", "blank"],
)
def test_only_a_wrong_answer_is_searched(code, monkeypatch):
    monkeypatch.setattr(Bench, "__init__", None)
    assert checked(code).lines == ()


def test_a_function_without_source_keeps_its_verdict():
    exec(WRONG_DW, namespace := {})
    result = check(namespace["linear_backward"])
    assert (result.status, result.lines) == ("failed", ())


def test_the_search_changes_nothing_but_the_lines(monkeypatch):
    searched = checked(WRONG_DW)
    assert checked(WRONG_DW) == searched
    monkeypatch.setenv("DLHELPERS_FIND_LINES", "0")
    assert vars(checked(WRONG_DW)) == vars(searched) | {"suspects": ()}


def test_trials_print_nothing_and_change_no_data_and_no_file(tmp_path, capfd, monkeypatch):
    busy = """
    print("here"); log.append(1); table += 0 * m + 1; np.random.rand()
    with open(path, "a") as file:
        file.write("x")
    return dA_prev"""
    code = WRONG_DW.replace("\n    return dA_prev", busy).replace(
        "    A_prev, W", "    global table\n    A_prev, W"
    )

    def traces(name):
        np.random.seed(1)
        names = define(code, log=[], table=np.zeros(2), path=str(tmp_path / name))
        result = check(names["linear_backward"])
        left = names["log"], names["table"].tolist(), (tmp_path / name).read_text()
        return result.lines, (left, capfd.readouterr(), np.random.rand())

    found, after_a_search = traces("searched")
    monkeypatch.setenv("DLHELPERS_FIND_LINES", "0")
    assert found == ("dW = dZ @ A_prev.T / (m + 2)",)
    assert traces("checked") == ((), after_a_search)


def test_an_interrupt_ends_the_search_and_leaves_python_as_it_was(tmp_path, monkeypatch):
    def interrupted(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("dlhelpers.checking.locating.watching.gist", interrupted)
    collecting = gc.get_threshold()
    with pytest.raises(KeyboardInterrupt):
        checked(WRONG_DW)
    assert gc.get_threshold() == collecting
    (tmp_path / "after").write_text("fine")


def test_a_line_stays_text_in_the_page():
    result = checked(WRONG_DW.replace("(m + 2)", "(m + 2)  # <script>"))
    assert "&lt;script&gt;" in result._repr_html_()
    assert "<script>" not in result._repr_html_()


def test_no_held_out_answer_is_one_that_was_tuned_on():
    def bare(answer):
        tree = ast.parse(answer["code"])
        for node in ast.walk(tree):
            if isinstance(node, ast.FunctionDef) and ast.get_docstring(node):
                del node.body[0]
        return ast.dump(tree)

    held_out = benchmark.read_answers(SLIPS / "held_out")
    assert held_out
    assert set(map(bare, held_out)).isdisjoint(map(bare, TUNING))


@pytest.mark.slow
@pytest.mark.thorough
@pytest.mark.parametrize("answer", TUNING[::16], ids=lambda answer: answer["exercise"])
def test_a_sample_of_the_tuning_set_is_blamed_on_no_innocent_line(answer, request):
    if "last = int(max(folds))\n    for j in range(last):" in answer["code"]:
        reason = "a range that stops one short is blamed on the line that sets its end"
        request.applymarker(pytest.mark.xfail(reason=reason, strict=True))
    assert benchmark.measure(answer).innocent == []
