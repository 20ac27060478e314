import numpy as np
import pytest
from numpy.testing import assert_equal

from dlhelpers import data


def images_in(X):
    counts = np.round((X + 0.3) * 16).astype(int)
    return [tuple(image) for image in counts.T.reshape(-1, 64)]


def test_each_example_is_real_images_with_their_digits_and_sum():
    X, digits, sums = data.digit_sums(50, digits=3, seed=4)
    assert (X.shape, digits.shape) == ((192, 50), (3, 50))
    pixels, labels = data.load_digits()
    label_of = dict(zip(images_in(pixels - 0.3), labels[0], strict=True))
    assert [label_of[image] for image in images_in(X)] == digits.T.ravel().tolist()
    assert_equal(sums, [sum(digits) % 10])
    assert_equal(data.digit_sums(50, 3, seed=4)[0], X)


def test_the_two_parts_share_no_image_whatever_the_seeds():
    training = set(images_in(data.digit_sums(2000, seed=1)[0]))
    held_out = set(images_in(data.digit_sums(1000, held_out=True, seed=2)[0]))
    assert len(training) > 1300
    assert len(held_out) > 340
    assert not training & held_out


@pytest.mark.parametrize(("m", "digits"), [(0, 2), (5, 1.5), (10**9, 2)])
def test_bad_sizes_are_refused(m, digits):
    with pytest.raises(ValueError, match=r"whole number|limit"):
        data.digit_sums(m, digits)
