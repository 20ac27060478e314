"""What check does around the verdict: helpers, credit, messages, and surviving anything."""

import _thread
import random
import threading
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays, scalar_dtypes

from dlhelpers import check, hint, reference
from dlhelpers.checking import EXERCISES, Case, Exercise, Mistake, gives, guards, register
from dlhelpers.checking.api import hints_given
from dlhelpers.checking.assessment import Assessor
from dlhelpers.checking.finding import Fault, Finding
from dlhelpers.checking.wording import with_symbols

from helpers.learner import define, solution

FLAT_DB = solution("linear_backward").replace(", keepdims=True", "")
WRONG_RELU = "def relu(Z): return np.minimum(0, Z), Z"


def check_last(name, *cells, **variables):
    return check(define(*cells, **variables)[name], name)


@pytest.mark.parametrize("name", EXERCISES)
def test_a_stub_is_unattempted_and_has_rising_hints(name):
    result = check_last(name, f"def {name}(*args): raise NotImplementedError")
    assert (result.status, result.score, result.mistake) == ("unattempted", 0.0, None)
    count = len(EXERCISES[name].hints)
    assert count >= 2
    assert len({hint(name) for _ in range(count)}) == count


@pytest.mark.slow
@pytest.mark.parametrize("name", EXERCISES)
@pytest.mark.parametrize(
    "value", ["0", "0.5, 0.5", "0, 0, 0", "{}", "args[0]", "args[0], args[0]", "args"]
)
def test_a_constant_or_an_echo_earns_nothing(name, value):
    result = check_last(name, f"def {name}(*args): return {value}")
    assert (result.status, result.score) == ("failed", 0.0)


def test_separate_results_earn_separate_credit_and_shapes_have_symbols():
    result = check_last("linear_backward", FLAT_DB)
    assert type(result.score) is float
    assert result.score == pytest.approx(2 / 3)
    assert "= (n[l], 1)" in result.message
    assert "Your numbers are right" in result.message
    assert "✓ dW   ✗ db   ✓ dA_prev" in result.message


def test_a_shape_with_one_axis_keeps_its_comma_in_symbols():
    assert with_symbols((3,), {"classes": 3}) == "(3,) = (classes,)"


@pytest.mark.parametrize(
    ("count", "headline"),
    [(1, "right."), (2, "right in both cases."), (3, "right in all 3 cases.")],
)
def test_a_pass_counts_its_cases_as_one_would_say_it(count, headline):
    cases = [Case((np.ones((2, 3)),))] * count
    exercise = replace(EXERCISES["relu"], cases=lambda rng: cases, remarks=())
    assert Assessor().assess(define(solution("relu"))["relu"], exercise).result.headline == headline


def test_a_table_shows_which_layers_are_right():
    source = solution("L_model_backward").replace('"relu")', '"relu")\n        dA = 3 * dA')
    result = check_last("L_model_backward", source)
    assert result.mistake is None
    assert result.headline.startswith("dW2 ")
    assert "It is the right answer times 3." in result.message
    assert ["dW", "✗", "✗", "✓", "✓"] in [line.split() for line in result.message.splitlines()]


def test_a_crash_shows_the_learners_line_with_its_shapes():
    source = solution("L_model_forward").replace(
        "A, cache = ", 'A @ parameters[f"W{l}"]; A, cache = '
    )
    result = check_last("L_model_forward", source)
    assert 'A @ parameters[f"W{l}"]' in result.code
    assert "parameters[f'W{l}'] is (" in result.message
    assert "dlhelpers" not in result.message


def test_a_transpose_is_noticed():
    source = solution("linear_backward").replace("dZ @ A_prev.T", "A_prev @ dZ.T")
    assert "transpose of the right array" in check_last("linear_backward", source).message


def test_exercises_done_by_hand_keep_their_answers_back():
    source = "def predict_shapes(): return dict(dW1=(1, 1), db2=0, dZ2=0, dW3=0, dA0=0)"
    assert "64" not in check_last("predict_shapes", source).message


def test_a_wrong_helper_is_named_and_costs_nothing_more():
    cells = WRONG_RELU, *map(solution, ["linear_activation_forward", "L_model_forward"])
    result = check_last("L_model_forward", *cells)
    assert result.status == "passed"
    assert "stands in for your relu" in result.message


@pytest.mark.parametrize(
    ("table", "call"),
    [
        ("G = relu", "G"),
        ("G = {'relu': relu}", "G['relu']"),
        ("G = {'relu': (relu, None)}", "G['relu'][0]"),
        ("G = [lambda Z: relu(Z)]", "G[0]"),
    ],
)
def test_so_is_one_that_is_reached_by_another_name(table, call):
    layer = solution("linear_activation_forward").replace("relu(", f"{call}(")
    assert call in layer
    namespace = define(WRONG_RELU, table, layer)
    before = namespace["G"]
    result = check(namespace["linear_activation_forward"])
    assert result and "stands in for your relu" in result.message
    assert namespace["G"] is before


def test_a_passing_helper_is_really_used():
    in_place = """
        def update_parameters(parameters, grads, rate):
            for name in parameters:
                parameters[name] -= rate * grads["d" + name]
            return parameters
    """
    step = solution("training_step").replace(
        "return update_parameters(parameters, grads, learning_rate), cost",
        "update_parameters(parameters, grads, learning_rate); return parameters, cost",
    )
    assert check_last("training_step", in_place, step)
    assert check_last("training_step", step).mistake == "update-discarded"


def test_the_stand_in_takes_the_learners_parameter_names():
    helper = "def linear_forward(inputs, weights, bias, verbose=False): raise NotImplementedError"
    layer = solution("linear_activation_forward").replace(
        "linear_forward(A_prev, W, b)",
        "linear_forward(bias=b, weights=W, inputs=A_prev, verbose=1)",
    )
    assert check_last("linear_activation_forward", helper, layer)


def test_helpers_with_another_convention_may_suit_their_caller():
    helper = "def sigmoid(Z): return 1 / (1 + np.exp(-Z))"
    caller = "def sigmoid_backward(dA, Z): return dA * sigmoid(Z) * (1 - sigmoid(Z))"
    result = check_last("sigmoid_backward", helper, caller)
    assert result
    assert "your sigmoid" in result.message


def test_the_function_under_test_is_never_replaced():
    result = check_last("relu", "def relu(Z): return relu(Z)")
    assert (result.status, result.headline) == ("failed", "it keeps calling itself.")


def test_the_textbook_sigmoid_passes_with_a_note():
    assert (
        "overflows" in check_last("sigmoid", "def sigmoid(Z): return 1/(1+np.exp(-Z)), Z").message
    )
    assert "overflows" not in check(reference.sigmoid).message


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("return None", "returned None"),
        ("return 'yes', Z", "A is 'yes'"),
        ("return Z * np.nan, Z", "nan or infinity"),
        ("return Z + 1j, Z", "complex"),
        ("return np.array([[1], [1, 2]], object), Z", "ragged"),
        ("return (z for z in Z), Z", "generator"),
        ("import sys; sys.exit(3)", "end the program"),
        ("exit()", "end the program"),
        ("input()", "keyboard input"),
        ("raise GeneratorExit", "GeneratorExit"),
        ("np.ones((10**7, 10**7))", "ran out of memory"),
        ("[print('x' * 999) for _ in range(9999)]", "It printed"),
        ("loop = []; loop += [loop] * 50; return loop, Z", "A is"),
        ("while True: pass", "still running"),
    ],
)
def test_strange_answers_get_a_clear_result(body, words, capsys, monkeypatch):
    if "while" in body:
        monkeypatch.setattr(guards, "SECONDS_PER_CALL", 0.2)
    result = check_last("relu", f"def relu(Z):\n    {body}")
    assert result.status == "failed"
    assert words in result.message
    assert len(result.message) < 2500
    assert capsys.readouterr() == ("", "")


anything = st.recursive(
    st.one_of(
        st.none(),
        st.integers(),
        st.floats(),
        st.complex_numbers(),
        st.text(max_size=3),
        arrays(scalar_dtypes(), array_shapes(min_dims=0, min_side=0, max_side=3)),
    ),
    lambda inner: st.one_of(
        st.lists(inner, max_size=3),
        st.lists(inner, max_size=4).map(tuple),
        st.dictionaries(st.sampled_from(["W1", "b1", "dW4", "db4", "L", "z1", 0]), inner),
    ),
    max_leaves=6,
)


@pytest.mark.slow
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "names",
    [
        pytest.param(list(EXERCISES)[::12], id="some exercises"),
        pytest.param(list(EXERCISES), id="all exercises", marks=pytest.mark.thorough),
    ],
)
@given(value=anything)
@example(value=np.array(False))
@example(value=np.array([], bool))
def test_no_returned_value_breaks_the_checker(names, value):
    for name in names:
        result = check(lambda *_: value, name)
        assert result.status == "failed"
        assert name in result._repr_html_()


def test_missing_renamed_and_unknown_functions():
    namespace = define(solution("relu").replace("def relu", "def rellu"), check=check)
    assert "There is a rellu" in eval('check("relu")', namespace).message
    assert "Run the cell" in eval('check("sigmoid")', namespace).message
    assert "The nearest is relu" in check(namespace["rellu"]).message
    assert check(namespace["rellu"], "relu")
    assert "not a function" in check(np.ones(3), "relu").message
    assert "The nearest is linear_backward" in hint("linear_backwards")


def test_checking_leaves_no_trace():
    namespace = define(
        """
        rng, log, count = np.random.default_rng(1), [], 0
        def relu(Z):
            global count, fresh
            count, fresh = count + 1, 1
            log.append(rng.normal()); np.random.seed(5); random.random(); np.seterr(all="raise")
            return linear_forward(Z, np.eye(len(Z)), 0)[0].clip(0), Z
        """,
        random=random,
    )

    def state():
        generators = namespace["rng"].bit_generator.state, np.random.get_state(), random.getstate()
        return dict(namespace), list(namespace["log"]), generators, np.geterr()

    before = state()
    assert check(namespace["relu"])
    np.testing.assert_equal(state(), before)


def test_an_interrupt_gets_through_and_the_helpers_return():
    started = threading.Event()
    namespace = define(
        "def relu(Z):\n    sigmoid(Z); started.set()\n    while 1: pass", started=started
    )
    threading.Thread(target=lambda: (started.wait(), _thread.interrupt_main())).start()
    with pytest.raises(KeyboardInterrupt):
        check(namespace["relu"])
    assert "sigmoid" not in namespace


def test_the_learners_text_stays_text():
    html = check_last("relu", "def relu(Z): print('<b>x'); raise ValueError('<img>')")._repr_html_()
    assert "<img>" not in html
    assert "<b>x" not in html
    assert "&lt;img&gt;" in html


def test_an_exercise_can_be_registered_from_outside(monkeypatch):
    def double(X):
        return 2 * X

    monkeypatch.setitem(EXERCISES, "double", None)  # so that it is removed afterwards
    squared = Mistake("squared", gives("", lambda X: X**2), "That is X times X.")
    register(
        Exercise(double, lambda rng: [Case((rng.normal(size=3),))], ("Y",), ["Add."], [squared])
    )
    assert check(lambda X: X + X, "double")
    assert check(lambda X: X * X, "double").mistake == "squared"


def test_a_crash_in_a_comprehension_is_placed_in_its_function():
    result = check_last("relu", "def relu(Z):\n    Z = Z\n    return [z.nothing for z in Z], Z")
    assert result.place == "line 3 of relu"


def test_an_initialiser_that_ignores_its_seed_passes_with_a_remark():
    source = solution("initialize_parameters_deep")
    results = [
        check_last("initialize_parameters_deep", source.replace("(seed)", s))
        for s in ("(seed)", "(5)")
    ]
    assert all(results)
    assert ["seed does not decide" in result.message for result in results] == [False, True]


def test_a_faults_exhibit_keeps_its_alignment(monkeypatch):
    def one():
        return 1

    def compare(case, observation, probes):
        fault = Fault("value", "y", 2, 1, exhibit="got   <2>\nwant   1")
        return [Finding("y", 2, 1, fault)]

    exercise = Exercise(one, lambda rng: [Case(())], ("y",), ["One."], compare=compare)
    monkeypatch.setitem(EXERCISES, "one", exercise)
    result = check(lambda: 2, "one")
    assert result.message.splitlines()[1:3] == ["      got   <2>", "      want   1"]
    assert "got   &lt;2&gt;\nwant   1</pre>" in result._repr_html_()


def test_hints_are_counted_past_the_last():
    before = hints_given("relu")
    for _ in range(7):
        hint("relu")
    assert hints_given("relu") == before + 7
