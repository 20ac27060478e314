"""The pad reads what is drawn, and shows what its network really did."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from dlhelpers import reference, widgets
from dlhelpers.widgets.handwriting.examples import CORNERS, example
from dlhelpers.widgets.handwriting.reader import trained_reader
from dlhelpers.widgets.handwriting.scanning import scan

from helpers.drawings import words
from helpers.strokes import STYLES, scribbled


def untrained(*layer_dims):
    return reference.initialize_parameters_he(list(layer_dims), 0)


@pytest.mark.slow
def test_scripted_digits_are_read_at_any_size_and_place():
    rng, right = np.random.default_rng(0), []
    for digit, styles in STYLES.items():
        X = np.hstack([scan(scribbled(style, rng)) for style in styles for _ in range(30)])
        right.append(np.mean(trained_reader().predict(X) == digit))
    print(f"{np.mean(right):.1%} of 900 read right; by digit, {np.round(right, 2)}")
    assert np.mean(right) >= 0.85
    assert min(right) >= 0.5


@pytest.mark.slow
def test_the_button_shows_every_digit_and_each_is_read():
    pad = widgets.drawing_pad()
    assert sorted(CORNERS) == list(range(10))
    for digit in CORNERS:
        pad.example.click()
        assert f"It reads {'an' if digit == 8 else 'a'} {digit}" in words(pad)


def test_size_and_place_make_no_difference():
    small = [0.25 * np.array(stroke) + (0.7, 0.1) for stroke in example(4)]
    assert_allclose(scan(small), scan(example(4)), atol=0.07)


def test_an_empty_pad_a_dot_and_a_dash_are_not_read():
    pad = widgets.drawing_pad(untrained(64, 8, 10))
    for strokes in ([[[0.5, 0.5]]], [[[0.1, 0.5], [0.9, 0.51]]]):
        pad.canvas.strokes = strokes
        assert "Too small to read" in words(pad) and "%" not in words(pad)
    pad.clear.click()
    assert "Nothing to read yet" in words(pad)


def test_any_scribble_can_be_drawn():
    pad, rng = widgets.drawing_pad(untrained(64, 8, 10)), np.random.default_rng(1)
    for _ in range(20):
        lengths = rng.integers(1, 6, size=rng.integers(1, 4))
        pad.canvas.strokes = [rng.choice([0, 0.5, 1], (n, 2)).tolist() for n in lengths]
        assert "You draw" in words(pad)


@pytest.mark.parametrize("width", [440, 840])
@pytest.mark.parametrize("hidden", [[], [1], [32, 16], [500], [20] * 12])
def test_the_probabilities_are_those_of_the_learners_network(hidden, width):
    parameters = untrained(64, *hidden, 10)
    pad = widgets.drawing_pad(parameters)
    pad.browser.width = width
    pad.canvas.strokes = example(2)
    AL, _ = reference.multiclass_forward(scan(example(2)), parameters)
    assert " ".join(f"{digit} {p:.0%}" for digit, p in enumerate(AL[:, 0])) in words(pad)
    assert pad.drawing.value.count("<circle") == sum(min(n, 144) for n in hidden)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([untrained(2, 4, 10)], "needs 64 inputs"),
        ([untrained(64, 4, 1)], "10 outputs"),
        ([untrained(64, 4, 10), ["relu", "sigmoid"]], 'needs "softmax"'),
        ([untrained(64, 4, 10), ["softmax"]], "each of the 2 layers"),
        ([untrained(64, *[4] * 13, 10)], "room for 12"),
        ([untrained(64, 10) | {"b1": np.full((10, 1), np.nan)}], "b1 should hold finite"),
        ([(untrained(64, 10), [])], "should be a dict"),
        ([None, ["relu", "softmax"]], "pass its parameters"),
    ],
)
def test_a_network_that_cannot_read_digits_is_refused(arguments, message):
    with pytest.raises((TypeError, ValueError), match=message):
        widgets.drawing_pad(*arguments)
