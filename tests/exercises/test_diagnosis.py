"""Model-written, model-labelled answers from tests/answers/, and mutants of the reference."""

import tomllib
from collections import Counter
from pathlib import Path

import mutation
import pytest

from dlhelpers import check
from dlhelpers.checking import EXERCISES
from dlhelpers.checking.general_mistakes import CLOSING, OPENING

from helpers.learner import define, solution

ANSWERS = [
    answer
    for path in sorted(Path(__file__).with_name("answers").glob("*.toml"))
    for answer in tomllib.loads(path.read_text(encoding="utf-8"))["answer"]
]
SEEDS = range(4)


def each(right):
    chosen = [answer for answer in ANSWERS if ("mistake" not in answer) == right]
    ids = [f"{answer['exercise']}: {answer['about']}" for answer in chosen]
    return pytest.mark.parametrize("answer", chosen, ids=ids)


def results(answer):
    name = answer["exercise"]
    helpers = {other: x.solution for other, x in EXERCISES.items() if other != name}
    function = define(answer["code"], **helpers)[name]
    return [check(function, name, seed=seed) for seed in SEEDS]


@each(right=True)
def test_right_answers_pass(answer):
    for result in results(answer):
        assert (result.status, result.score, result.mistake) == ("passed", 1.0, None), result


@each(right=False)
def test_wrong_answers_are_named(answer):
    for result in results(answer):
        assert (result.status, result.mistake or "none") == ("failed", answer["mistake"]), result
        assert 0 <= result.score < 1


def test_each_mistake_in_the_network_functions_has_two_examples():
    examples = Counter(answer.get("mistake") for answer in ANSWERS)
    own = [m for name in mutation.NETWORK_FUNCTIONS for m in EXERCISES[name].mistakes]
    assert [m.id for m in (*OPENING, *own, *CLOSING) if m.id and examples[m.id] < 2] == []


@pytest.mark.parametrize("name", EXERCISES)
def test_each_solution_passes_on_any_inputs(name):
    function = define(solution(name))[name]
    for seed in range(12 if name != "my_settings" else 1):  # that one has no inputs
        assert check(function, seed=seed), seed


@pytest.mark.parametrize("name", mutation.MUTATED)
def test_every_mutant_that_changes_behaviour_fails(name):
    outcomes = list(mutation.outcomes(name))
    assert any(outcome.changed for outcome in outcomes)
    assert [o.source for o in outcomes if o.changed and o.result and not o.excuse] == []
    assert [o.source for o in outcomes if not o.changed and not o.result] == []
