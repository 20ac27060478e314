import numpy as np
import pytest
from numpy.testing import assert_equal

from dlhelpers import data, load_parameters, save_parameters, train
from dlhelpers import reference as ref
from dlhelpers.engine import storage

from helpers.learner import define, solution

X, Y = data.moons(60)


def test_saved_parameters_work_in_the_learners_own_forward_pass(tmp_path):
    model = train(X, Y, [2, *[3] * 10, 1], num_iterations=20)
    model.save(tmp_path / "my network.npz")
    names = ["sigmoid", "relu", "linear_forward", "linear_activation_forward", "L_model_forward"]
    forward = define(*map(solution, names))["L_model_forward"]
    assert_equal(forward(X, load_parameters(tmp_path / "my network.npz"))[0], model.outputs(X))
    assert [path.name for path in tmp_path.iterdir()] == ["my network.npz"]


def test_files_that_are_not_parameters_are_refused(tmp_path, monkeypatch):
    path = tmp_path / "p.npz"
    save_parameters(path, ref.initialize_parameters_he([9, 9, 1]))
    whole = path.read_bytes()
    for content in (b"", b"text", whole[:-50]):
        path.write_bytes(content)
        with pytest.raises(ValueError, match=r"p\.npz is damaged"):
            load_parameters(path)
    for arrays in ({"X": X}, {"W1": np.array([[print]]), "b1": np.zeros((1, 1))}):
        np.savez(path, **arrays)
        with pytest.raises(ValueError, match="does not hold a network's parameters"):
            load_parameters(path)
    path.write_bytes(whole)
    monkeypatch.setattr(storage, "LARGEST", 100)
    with pytest.raises(ValueError, match="unpacks to more than"):
        load_parameters(path)
