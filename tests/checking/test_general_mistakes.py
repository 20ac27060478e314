"""Every rule that belongs to no one exercise has an id, advice, and an example that fires it."""

import tomllib
from pathlib import Path

import pytest

from dlhelpers.checking import EXERCISES, Evidence, guards
from dlhelpers.checking.assessment import Assessor
from dlhelpers.checking.exercise import draw_cases
from dlhelpers.checking.general_mistakes import general_mistakes
from dlhelpers.checking.judging import recognise

from helpers.learner import define

PATH = Path(__file__).parents[1] / "exercises" / "answers" / "wrong_general.toml"
EXAMPLES = tomllib.loads(PATH.read_text(encoding="utf-8"))["answer"]


def rule_fired_by(example):
    exercise = EXERCISES[example["exercise"]]
    assessment = Assessor().assess(define(example["code"])[exercise.name], exercise)
    assert assessment.result.mistake == example["mistake"]
    return recognise(Evidence(exercise, draw_cases(exercise, 0), assessment.record))


@pytest.mark.parametrize("rule", general_mistakes(), ids=lambda rule: rule.id)
def test_a_rule_has_an_id_advice_and_an_example(rule, monkeypatch):
    if rule.id == "endless-loop":
        monkeypatch.setattr(guards, "SECONDS_PER_CALL", 0.2)
    assert rule.id and rule.teach
    examples = [example for example in EXAMPLES if example["mistake"] == rule.id]
    assert any(rule_fired_by(example) is rule for example in examples)
