"""What holds for every drill: how it is drawn, how it reads, and how it marks a reply."""

import os
import random
import re
import subprocess
import sys
from fractions import Fraction
from functools import cache
from xml.etree import ElementTree

import numpy as np
import pytest

from dlhelpers.exercises import drills
from dlhelpers.exercises.drills import kinds

every_topic = pytest.mark.parametrize("topic", drills.TOPICS)
NUMBER = r"\d+(?:\.\d+)?"


@cache
def sample(topic):
    return [drills.draw(topic, seed) for seed in range(100)]


def ways_to_type(drill):
    answer, value = drill.answer, drill.value
    yield from (answer, f"  {answer} ", answer.upper(), f"{answer}.")
    if isinstance(drill.kind, kinds.Number):
        yield from (answer.replace(".", ","), answer.replace("-", "−"), f"x = {answer}")
        yield from (str(Fraction(answer)), f"{value:e}", f"{float(answer):,.6f}")
    if isinstance(drill.kind, kinds.Share):
        yield from (f"{100 * value:.0f} %", f"{100 * value:.1f}")
    if isinstance(value, tuple):
        yield from (sign.join(map(str, value)) for sign in (",", " x ", "×", " by "))
        yield str(list(value))
    if value == kinds.ERROR:
        yield from ("ValueError", "an error")
    if drill.options:
        yield from (f"({answer})", value, f"{answer}) {value}")
    if isinstance(value, set):
        yield " and ".join(sorted(value, reverse=True))


@every_topic
def test_every_way_of_typing_the_answer_passes(topic):
    for drill in sample(topic):
        for reply in ways_to_type(drill):
            response = drill.respond(reply)
            assert (response.status, response.mistake) == ("passed", None), (drill, reply)
            assert response
            assert drill.working in response.message


@every_topic
def test_each_misconception_is_recognised(topic):
    for drill in sample(topic):
        assert drill.mistakes
        for mistake in drill.mistakes:
            response = drill.respond(drill.kind.typed(mistake.gives))
            assert (response.status, response.mistake) == ("failed", mistake.id), drill
            assert not response
            assert mistake.name in response.message
            assert drill.working in response.message


def first_with(topic, **facts):
    return next(drill for drill in sample(topic) if facts.items() <= drill.given.items())


def test_the_usual_misconceptions_give_what_a_learner_would_get():
    drill = first_with("layers", ask="L")
    assert drill.respond(str(len(drill.given["layer_dims"]))).mistake == "input_counted"

    drill = first_with("shapes", name="W", l=1)
    assert drill.respond(str(drill.given["layer_dims"][:2])).mistake == "transposed"

    drill = first_with("parameter_count")
    sizes = drill.given["layer_dims"]
    assert drill.respond(str(np.dot(sizes[:-1], sizes[1:]))).mistake == "biases_forgotten"

    drill = first_with("backward_by_hand", ask="db", i=0)
    assert drill.respond(str(sum(drill.given["dZ"][0]))).mistake == "no_mean"


def test_an_unforeseen_reply_gets_the_solution_and_is_not_quoted():
    drill = drills.draw("parameter_count", 0)
    response = drill.respond("<b>mine</b> = 987654")
    assert (response.status, response.mistake) == ("failed", None)
    assert drill.working in response.message
    assert response.message.endswith(drill.answer)
    assert not re.search("mine|987654", response.message)


@every_topic
def test_a_near_miss_fails(topic):
    for drill in sample(topic):
        if isinstance(drill.kind, kinds.Number):
            miss = 0.015 if isinstance(drill.kind, kinds.Rounded) else 0.00001
            assert drill.respond(f"{drill.value - miss:.8f}").status == "failed", drill
        else:
            assert not drill.respond(f"{drill.answer}, 7")


@every_topic
@pytest.mark.parametrize("reply", ["", " \n", "no idea", "len('abc')", "7" * 10_000], ids=len)
def test_a_blank_or_unreadable_reply_is_not_wrong(topic, reply):
    response = drills.draw(topic, 0).respond(reply)
    assert (response.status, response.mistake) == ("unattempted", None)
    assert response.message.startswith("Please type")
    assert not response


@every_topic
def test_any_text_gets_a_response(topic):
    rng = random.Random(0)
    pieces = [*"0123456789.,/ -e^x%()[]=ab²\n\0§", "dW1", "error", "999", "**"]
    for drill in sample(topic):
        for _ in range(5):
            response = drill.respond("".join(rng.choices(pieces, k=rng.randint(1, 6))))
            assert response.message
            assert "§" not in response.message


@every_topic
def test_the_question_shows_every_number_that_the_answer_rests_on(topic):
    for drill in sample(topic):
        facts = {name: fact for name, fact in drill.given.items() if name not in ("i", "j", "k")}
        shown = {float(digits) for digits in re.findall(NUMBER, drill.question)}
        assert {float(digits) for digits in re.findall(NUMBER, str(list(facts.values())))} <= shown


@every_topic
def test_the_text_is_well_formed(topic):
    for drill in sample(topic):
        messages = [drill.respond(drill.kind.typed(m.gives)).message for m in drill.mistakes]
        for text in [drill.question, *messages]:
            assert text.count("$") % 2 == text.count("`") % 2 == 0, text
            assert text.count("{") == text.count("}"), text
            assert not re.search(r"np\.|\d{10}|\de-\d|\+ -|- -\d|-0\b(?!\.)|[\t\a\b\f]", text), text
        assert drill.topic == topic
        assert drill.form
        assert drill.question.startswith(drill.prompt)
        for letter, option in zip("abcde", drill.options, strict=False):
            assert f"\n({letter}) {option}" in drill.question
        if drill.figure:
            assert ElementTree.fromstring(drill.figure).get("stroke") == "currentColor"


@every_topic
def test_questions_and_answers_vary(topic):
    assert len({drill.question for drill in sample(topic)}) >= 40
    answers = [drill.answer for drill in sample(topic)]
    assert max(map(answers.count, answers)) <= 45


@pytest.mark.slow
def test_a_seed_gives_the_same_drill_in_another_process():
    program = (
        "from dlhelpers.exercises import drills\n"
        "print(ascii([drills.draw(topic, 7).question for topic in drills.TOPICS]))"
    )
    environment = os.environ | {"PYTHONHASHSEED": "1"}
    printed = subprocess.check_output([sys.executable, "-c", program], env=environment, text=True)
    assert printed.strip() == ascii([sample(topic)[7].question for topic in drills.TOPICS])


@pytest.mark.parametrize("ask", [lambda t: drills.draw(t, 0), drills.title_of, drills.lesson_of])
def test_an_unknown_topic_lists_the_others(ask):
    with pytest.raises(ValueError, match=", ".join(drills.TOPICS)):
        ask("shape")


def test_topics_follow_the_lessons_and_the_first_has_enough_for_a_review():
    lessons = [drills.lesson_of(topic) for topic in drills.TOPICS]
    assert lessons == sorted(lessons)
    assert lessons.count("01_notation") >= 3
    assert len({drills.title_of(topic) for topic in drills.TOPICS}) == len(drills.TOPICS)
