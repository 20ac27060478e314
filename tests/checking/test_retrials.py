"""Further runs of a failing function choose its message, and never its verdict or score."""

import tomllib
from dataclasses import replace
from pathlib import Path

import pytest

from dlhelpers import check
from dlhelpers.checking import EXERCISES, assessment, judge
from dlhelpers.checking.assessment import Assessor
from dlhelpers.checking.exercise import draw_cases
from dlhelpers.sandbox.wire import decode, encode

from helpers.learner import define, solution

PATH = Path(__file__).parents[1] / "exercises" / "answers" / "wrong_general.toml"
RETRIED = [
    answer
    for answer in tomllib.loads(PATH.read_text(encoding="utf-8"))["answer"]
    if "says" in answer and answer["exercise"] in ("linear_forward", "sigmoid_backward", "predict")
]


@pytest.mark.parametrize("answer", RETRIED, ids=lambda answer: answer["about"])
def test_the_score_is_the_first_runs_and_a_grader_says_the_same(answer):
    exercise = EXERCISES[answer["exercise"]]
    cases = draw_cases(exercise, 0)
    found = Assessor().assess(define(answer["code"])[exercise.name], exercise)
    first = judge(exercise, cases, replace(found.record, retrial=None, takes={}, suits=""))
    assert (found.result.status, found.result.score) == (first.status, first.score)
    graded = judge(exercise, cases, decode(encode(found.record)))
    assert (graded.headline, graded.details) == (found.result.headline, found.result.details)


def test_a_passing_retrial_passes_nothing():
    exercise = EXERCISES["relu"]
    right = Assessor().assess(define(solution("relu"))["relu"], exercise).record
    wrong = Assessor().assess(define("def relu(Z): return -Z, Z")["relu"], exercise).record
    for takes in ({}, {"Z": "Z"}):
        result = judge(
            exercise, draw_cases(exercise, 0), replace(wrong, retrial=right, takes=takes)
        )
        assert (result.status, result.score) == ("failed", 0)


def test_a_passing_function_is_not_run_again(monkeypatch):
    monkeypatch.delattr(assessment, "reexamine")
    assert check(define(solution("linear_forward"))["linear_forward"])


def test_retrials_print_nothing_and_change_nothing(capsys):
    namespace = define(
        """
        calls = []
        def linear_forward(p, q, r):
            print("here")
            calls.append(1)
            return p @ q + r, (q, p, r)
        """
    )
    assert check(namespace["linear_forward"]).mistake == "arguments-swapped"
    assert namespace["calls"] == []
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(
    "body",
    [
        "pass",
        "...",
        "# YOUR CODE HERE\n    return cost",
        "cost = None\n    return cost",
        "m = Y.shape[1]\n    ### START CODE HERE\n    cost = None\n    ### END CODE HERE\n"
        "    return np.squeeze(cost) / m",
    ],
)
@pytest.mark.parametrize("variables", [{}, {"cost": 0.3}])
def test_a_template_is_not_written_yet(body, variables):
    function = define(f"def compute_cost(AL, Y):\n    {body}", **variables)["compute_cost"]
    assert check(function).status == "unattempted"


@pytest.mark.parametrize(
    "body", ["# YOUR CODE HERE\n    return AL", "# TODO\n    loss = AL - Y\n    return cost"]
)
def test_an_attempt_under_a_templates_comment_is_judged(body):
    function = define(f"def compute_cost(AL, Y):\n    {body}")["compute_cost"]
    assert check(function).status == "failed"
