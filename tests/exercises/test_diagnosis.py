"""The model-written, model-labelled answers in answers/, and the rules that they exemplify.

An answer with no `mistake` is right, and may name a `remark`. "none" is wrong with no name.
The message must have each phrase in `says`, and none of those in `never`.
"""

import tomllib
from collections import Counter
from functools import cache
from pathlib import Path
from unittest import mock

import mutation
import pytest

from dlhelpers import check
from dlhelpers.checking import EXERCISES, Evidence, guards
from dlhelpers.checking.assessment import Assessor
from dlhelpers.checking.exercise import draw_cases
from dlhelpers.checking.judging import recognise

from helpers.learner import define, solution

ANSWERS = [
    answer
    for path in sorted(Path(__file__).with_name("answers").glob("*.toml"))
    for answer in tomllib.loads(path.read_text(encoding="utf-8"))["answer"]
]
ENDLESS = {answer["code"] for answer in ANSWERS if answer.get("mistake") == "endless-loop"}
ENDLESS_SECONDS = 0.1
OURS = {name: x for name, x in EXERCISES.items() if x.solution.__module__.startswith("dlhelpers.")}
TRAINED = {"my_adder", "my_cures", "my_settings", "my_spiral_network", "L_layer_model"}
MUTATED_IN_CI = {
    *mutation.NETWORK_FUNCTIONS,
    "count_layers", "count_parameters", "parameter_shapes", "activation_shapes", "repaired_layer",
    "fraction_correct", "activate", "mixed_forward", "numerical_gradient", "gradient_check",
    "training_step", "initialize_parameters_he",
}  # fmt: skip


def about(name, *values, id):
    """An exercise's tests share a process, and so their checks. Those that train are slow."""
    marks = [pytest.mark.xdist_group(name), *[pytest.mark.slow] * (name in TRAINED)]
    return pytest.param(*values, id=id, marks=marks)


each_answer = pytest.mark.parametrize(
    "answer", [about(a["exercise"], a, id=f"{a['exercise']}: {a['about']}") for a in ANSWERS]
)


def each_rule(kind):
    """Each rule once, with the names of all the exercises that share it."""
    rules, holders = {}, {}
    for name, exercise in OURS.items():
        for rule in getattr(exercise, kind):
            rules[id(rule)] = rule
            holders.setdefault(id(rule), []).append(name)
    cases = [
        about(holders[key][0], rule, holders[key], id=f"{holders[key][0]}: {rule.id}")
        for key, rule in rules.items()
    ]
    return pytest.mark.parametrize(("rule", "holders"), cases)


@cache
def assessed(name, code, seed):
    helpers = {other: x.solution for other, x in EXERCISES.items() if other != name}
    seconds = ENDLESS_SECONDS if code in ENDLESS else guards.SECONDS_PER_CALL
    with mock.patch.object(guards, "SECONDS_PER_CALL", seconds):
        return Assessor(seed).assess(define(code, **helpers)[name], EXERCISES[name])


def evidence_of(answer):
    exercise = EXERCISES[answer["exercise"]]
    record = assessed(exercise.name, answer["code"], 0).record
    return Evidence(exercise, draw_cases(exercise, 0), record)


def assert_as_labelled(answer, seed):
    result = assessed(answer["exercise"], answer["code"], seed).result
    if "mistake" in answer:
        assert (result.status, result.mistake or "none") == ("failed", answer["mistake"]), result
        assert 0 <= result.score < 1
    else:
        assert (result.status, result.score, result.mistake) == ("passed", 1.0, None), result


@each_answer
def test_answers_get_their_labels(answer):
    assert_as_labelled(answer, seed=0)
    message = assessed(answer["exercise"], answer["code"], 0).result.message
    assert all(phrase in message for phrase in answer.get("says", ())), message
    assert not any(phrase in message for phrase in answer.get("never", ())), message


@pytest.mark.slow
@pytest.mark.thorough
@each_answer
def test_answers_get_their_labels_on_other_inputs(answer):
    for seed in (1, 2, 3):
        assert_as_labelled(answer, seed)


@each_rule("mistakes")
def test_each_mistake_has_an_id_and_an_example_for_which_it_is_the_one_reported(rule, holders):
    assert rule.id
    examples = [a for a in ANSWERS if a["exercise"] in holders and a.get("mistake") == rule.id]
    assert any(recognise(evidence_of(answer)) is rule for answer in examples), rule.why


def test_each_mistake_in_the_network_functions_has_two_examples():
    examples = Counter(answer.get("mistake") for answer in ANSWERS)
    rules = [rule for name in mutation.NETWORK_FUNCTIONS for rule in EXERCISES[name].mistakes]
    assert [rule.id for rule in rules if examples[rule.id] < 2] == []


@each_rule("remarks")
def test_each_remark_has_an_id_and_an_example(rule, holders):
    assert rule.id
    examples = [a for a in ANSWERS if a["exercise"] in holders and a.get("remark") == rule.id]
    assert examples
    for answer in examples:
        why = rule.why if isinstance(rule.why, str) else rule.why(evidence_of(answer))
        assert why in assessed(answer["exercise"], answer["code"], 0).result.notes


@pytest.mark.parametrize("name", [about(name, name, id=name) for name in OURS])
def test_each_solution_passes(name):
    assert check(define(solution(name))[name])


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in OURS if draw_cases(OURS[name], 0)[0].args])
def test_each_solution_passes_on_other_inputs(name):
    function = define(solution(name))[name]
    for seed in range(1, 12):
        assert check(function, seed=seed), seed


@pytest.mark.slow
@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=() if name in MUTATED_IN_CI else pytest.mark.thorough)
        for name in mutation.MUTATED
        if name in OURS
    ],
)
def test_wrong_mutants_fail_and_right_ones_pass(name):
    outcomes = list(mutation.outcomes(name))
    assert any(outcome.wrong for outcome in outcomes)
    assert [outcome.source for outcome in outcomes if outcome.misjudged] == []
