"""The painter compares like with like, and says what happened."""

import asyncio
import io

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image

from dlhelpers import data, widgets
from dlhelpers.data.photographs import portrait
from dlhelpers.reference import count_parameters
from dlhelpers.widgets import animation
from dlhelpers.widgets.painting import pupil as pupils
from dlhelpers.widgets.painting import sizes
from dlhelpers.widgets.painting.own_picture import MOST_BYTES, PictureError, read_picture
from dlhelpers.widgets.painting.pupil import Pupil
from dlhelpers.widgets.painting.subject import Subject

from helpers.drawings import words

SMALL = portrait().resize((24, 24))
GREYS = np.arange(32 * 32).reshape(32, 32) // 4


def saved(picture, kind="PNG", **options):
    file = io.BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


def upload(painter, name, content, size=None):
    message = {"name": name, "size": size or len(content), "start": 0, "last": True}
    painter.upload._handle_custom_msg(message, [memoryview(content)])


def finish(pupil):
    while not pupil.finished:
        pupil.advance(6000)
    return pupil


@pytest.fixture
def short_runs(monkeypatch):
    monkeypatch.setattr(pupils, "TRIAL_STEPS", 20)
    monkeypatch.setattr(pupils, "STEPS", 100)


def test_the_photograph_comes_row_by_row():
    X, colours = data.photograph()
    assert_allclose(X[:, [0, 95, -1]], [[-1.7, 1.7, 1.7], [-1.7, -1.7, 1.7]])
    assert_allclose(255 * colours.T.reshape(96, 96, 3), np.asarray(portrait()))


@pytest.mark.slow
def test_the_deep_network_paints_better():
    subject = Subject(portrait())
    shallow, deep = (
        finish(Pupil(subject, dims, seed=41))
        for dims in (sizes.layer_dims(1, 560), sizes.layer_dims(8, 21))
    )
    assert deep.error < 0.2 < shallow.error < 0.7
    assert min(pupils.RATES) < shallow.rate < max(pupils.RATES)


def test_the_two_networks_are_of_one_size_at_every_setting():
    for layers in range(sizes.FEWEST_LAYERS, sizes.MOST_LAYERS + 1):
        for width in (sizes.NARROWEST, 21, sizes.widest(layers)):
            deep = sizes.size(layers, width)
            assert deep <= sizes.MOST_PARAMETERS
            assert abs(sizes.size(1, sizes.width_for(1, deep)) - deep) <= 3


def test_layers_are_traded_for_width_and_width_sets_the_size():
    painter = widgets.painter()
    assert words(painter).count("3,363 parameters") == 2
    painter.layers.value = 2
    assert painter.pupils[1].layer_dims == [2, 55, 55, 3]
    painter.layers.value = 8
    assert painter.units.value == 21
    painter.units.value = 10
    painter.layers.value = 4
    assert [count_parameters(pupil.layer_dims) for pupil in painter.pupils] == [813, 813]


def test_held_out_pixels_have_no_part_in_learning(short_runs):
    subject, altered = Subject(SMALL), Subject(SMALL)
    altered.Y[:, altered.held_out] = 5
    one, other = (finish(Pupil(s, [2, 8, 8, 3])) for s in (subject, altered))
    assert_array_equal(one.outputs, other.outputs)
    assert one.error < 2 < other.error


def test_it_waits_to_be_asked_and_stops_when_it_is_done(short_runs):
    async def watch():
        painter = widgets.painter(2, 8)
        painter.browser.send = lambda frame: painter.browser._handle_custom_msg(frame, [])
        await asyncio.sleep(0)
        assert not painter.playing and "Press paint" in words(painter)
        painter.play.click()
        while painter.playing:
            await asyncio.sleep(0.01)
        return painter

    painter = asyncio.run(watch())
    assert "Finished" in words(painter) and painter.play.description == "paint again"
    assert f"error {painter.pupils[1].error:.0%}" in words(painter)
    painter.play.click()
    assert painter.pupils[1].steps == 0


def test_it_stops_when_no_browser_answers(monkeypatch):
    monkeypatch.setattr(animation, "MOST_WAITS", 3)

    async def leave():
        painter = widgets.painter(2, 8)
        painter.play.click()
        while painter.playing:
            await asyncio.sleep(0.01)
        return painter

    assert 0 < asyncio.run(leave()).pupils[1].steps < pupils.TRIAL_STEPS


def test_a_run_that_diverges_starts_again_and_says_so(short_runs):
    painter = widgets.painter(2, 8)
    deep = painter.pupils[1]
    deep.advance(6000)
    chosen = deep.rate
    deep._stack.learning_rates[:] = 1000
    finish(deep)
    painter.redraw()
    assert deep.rate < chosen and not deep.failed
    assert f"deep network diverged at a learning rate of {chosen:g}" in painter.still()["text/html"]


def test_a_network_with_no_sound_rate_gets_no_score(short_runs, monkeypatch):
    monkeypatch.setattr(pupils, "RATES", (100.0, 1000.0))
    painter = widgets.painter(2, 8)
    for pupil in painter.pupils:
        finish(pupil)
    painter.redraw()
    assert "Neither network could" in words(painter) and words(painter).count("diverged") == 2


@pytest.mark.parametrize("shape", [(1, 21), (11, 8), (8, 2), (8, 10**9), (2.5, 8), ("8", 21)])
def test_a_shape_beyond_the_sliders_is_refused(shape):
    with pytest.raises(ValueError, match=r"should be a whole number|takes up to"):
        widgets.painter(*shape)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "GIF", "WebP", "BMP", "TIFF"])
def test_the_middle_of_a_picture_is_taken_in_every_format(kind):
    wide = Image.new("RGB", (400, 96))
    wide.paste(portrait(), (152, 0))
    assert np.abs(np.array(read_picture(saved(wide, kind)), float) - portrait()).mean() < 8


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "TIFF"])
def test_a_picture_is_turned_as_its_camera_says(kind):
    exif = Image.Exif()
    exif[0x0112] = 6
    content = saved(portrait().rotate(90), kind, exif=exif)
    assert np.abs(np.array(read_picture(content), float) - portrait()).mean() < 8


@pytest.mark.parametrize("kind", ["PNG", "TIFF"])
def test_sixteen_bit_greys_keep_their_shades(kind):
    content = saved(Image.fromarray((GREYS * 257).astype(np.uint16)), kind)
    assert_array_equal(np.asarray(read_picture(content))[..., 0], GREYS)


def test_what_is_transparent_is_white():
    black = Image.new("RGBA", (32, 32))
    black.putalpha(Image.fromarray(GREYS.astype(np.uint8)))
    assert_array_equal(np.asarray(read_picture(saved(black)))[..., 0], 255 - GREYS)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (lambda: b"", "isn't a JPEG, PNG"),
        (lambda: b"name,age\n", "isn't a JPEG, PNG"),
        (lambda: saved(SMALL)[:300], "damaged"),
        (lambda: saved(SMALL.resize((15, 200))), "15 × 200 pixels, and needs at least 16"),
        (lambda: saved(Image.new("RGB", (50, 50), "red")), "all one colour"),
        (lambda: saved(Image.new("F", (50, 50)), "TIFF"), "not 8-bit or 16-bit"),
        (lambda: saved(Image.new("1", (8000, 7000)))[:200], "50 million pixels"),
        (lambda: b"GIF89a\xff\xff\xff\xff\0\0\0,\0\0\0\0\xff\xff\xff\xff\0\2", "50 million pixels"),
        (lambda: bytes(MOST_BYTES + 1), "20 MB"),
    ],
)
def test_a_file_that_cannot_be_painted_gets_its_reason(content, message):
    with pytest.raises(PictureError, match=message):
        read_picture(content())


def test_a_refusal_keeps_the_picture_and_a_name_stays_text():
    painter = widgets.painter(2, 8)
    upload(painter, "<b>me</b>.png", saved(SMALL))
    assert "&lt;b&gt;me" in painter.message.value and "24 × 24" in words(painter)
    upload(painter, "<i>film</i>.mov", b"", size=10**9)
    assert "&lt;i&gt;film" in painter.message.value and "20 MB" in painter.message.value
    assert_array_equal(painter.pupils[0].subject.picture, SMALL)
