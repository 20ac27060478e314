"""Read what a widget draws, and move a playground on."""

import re
from xml.etree import ElementTree

from numpy.testing import assert_allclose


def words(widget):
    """The text of the picture that a saved notebook keeps. It must be well-formed SVG."""
    drawing = widget._repr_mimebundle_()["image/svg+xml"]
    shapes = re.sub(r'(href|aria-label)="[^"]*"|>[^<]*<', "", drawing)
    assert not re.search(r"[ \"ML]-?(nan|inf)", shapes)
    return " ".join(ElementTree.fromstring(drawing).itertext())


def advance(playground, steps):
    playground.run.advance(steps - 1)
    playground.controls.step.click()


def assert_same_network(got, want):
    assert got.keys() == want.keys()
    for name in want:
        assert_allclose(got[name], want[name], atol=1e-5)
