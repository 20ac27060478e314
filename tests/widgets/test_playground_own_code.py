"""The playground with "run on my code", without a browser."""

import pytest

from dlhelpers import widgets
from dlhelpers.checking import guards

from helpers.drawings import advance, assert_same_network
from helpers.learner import define, solution

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
NETWORK = ["relu", "sigmoid", "linear_forward", "linear_activation_forward", "L_model_forward"]
NETWORK += ["linear_backward", "relu_backward", "linear_activation_backward", "L_model_backward"]
UPHILL = solution("linear_backward").replace("/ m", "/ -m")


def notebook(*cells, arguments="my_code=True"):
    """The solved network, then these cells, and then a playground called `shown`."""
    cells = [*map(solution, NETWORK), *cells, f"shown = widgets.playground({arguments})"]
    return define(*cells, widgets=widgets)


def in_a_notebook(*cells, arguments="my_code=True"):
    return notebook(*cells, arguments=arguments)["shown"]


@pytest.mark.parametrize("dataset", ["moons", "four classes"])
def test_right_code_follows_the_fast_trainer(dataset):
    own, fast = (
        in_a_notebook(arguments=f"dataset={dataset!r}, my_code={b}") for b in (True, False)
    )
    for playground in (own, fast):
        playground.controls.batch.value, playground.controls.l2.value = 32, 0.01
        advance(playground, 30)
    assert_same_network(own.parameters, fast.parameters)
    assert "The reference stands in for" in own.message.value
    assert_same_network(define(own.code)["model"].parameters, own.parameters)


def test_wrong_code_is_run_as_it_is():
    uphill = in_a_notebook(UPHILL)
    advance(uphill, 20)
    assert uphill.run.history[-1][1] > uphill.run.history[0][1]


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        ("def relu(Z): return Z < '<b>'", "Z &lt; &#x27;&lt;b&gt;&#x27;"),
        (solution("linear_backward").replace(", keepdims=True", ""), "db1 has shape (8,)"),
        ("def L_model_forward(X, p): return 1, 2", "AL should be a NumPy array"),
        ("def relu(Z): exit()", "SystemExit"),
        ("def relu(Z):\n    while True: pass", "ran too long"),
        ("def update_parameters(p, g, r): return {k: v * 1e9 for k, v in p.items()}", "at step 1."),
    ],
)
def test_trouble_in_the_learners_code_is_a_message(cell, message, monkeypatch):
    if "while" in cell:
        monkeypatch.setattr(guards, "SECONDS_PER_CALL", 0.2)
    playground = in_a_notebook(cell)
    playground.controls.step.click()
    assert message in playground.message.value
    playground.controls.my_code.value = False
    assert playground.message.value == ""


def test_a_wrong_function_gets_its_diagnosis_and_no_export():
    playground = in_a_notebook(UPHILL)
    assert "Your linear_backward doesn&#x27;t pass its check" in playground.message.value
    advance(playground, 2000)
    assert "Training diverged" in playground.message.value
    assert "linear_backward</b>" in playground.message.value
    assert "smaller learning rate" not in playground.message.value
    assert "can't be exported" in playground.code
    assert "model" not in define(playground.code)
    playground.controls.pin.value = True
    assert "your code with linear_backward not passing" in playground.message.value


def test_right_code_that_diverges_is_told_of_the_learning_rate():
    playground = in_a_notebook(arguments="my_code=True, learning_rate=1e6")
    advance(playground, 50)
    assert "Try a smaller learning rate" in playground.message.value


@pytest.mark.parametrize(
    ("wrong", "arguments", "mended"),
    [
        (UPHILL, "my_code=True", solution("linear_backward")),
        ("def relu(Z): return 1 / 0", "my_code=True", solution("relu")),
        (
            "def clip(Z): return abs(Z)\ndef relu(Z): return clip(Z), Z",
            "my_code=True",
            "def clip(Z): return np.maximum(Z, 0)",
        ),
        (
            "def back(AL, Y, caches): return {}",
            "backward=back",
            "def back(AL, Y, caches): return L_model_backward(AL, Y, caches)",
        ),
    ],
    ids=["wrong", "crashing", "private helper", "given"],
)
def test_a_mended_function_is_picked_up(wrong, arguments, mended):
    lesson, right = notebook(wrong, arguments=arguments), widgets.playground()
    playground = lesson["shown"]
    advance(playground, 3)
    assert "pass its check" in playground.message.value
    exec(mended, lesson)
    for shown in (playground, right):
        shown.controls.step.click()
    assert_same_network(playground.parameters, right.parameters)
    assert "started again" in playground.message.value
    assert "pass its check" not in playground.message.value


def test_writing_another_exercise_does_not_lose_the_run():
    lesson = notebook()
    advance(lesson["shown"], 3)
    exec(solution("predict"), lesson)
    lesson["shown"].controls.step.click()
    assert lesson["shown"].run.trainer.steps == 4
