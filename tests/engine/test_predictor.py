import json
import re
import subprocess
import sys

import numpy as np
import pytest
from click.testing import CliRunner
from numpy.testing import assert_allclose, assert_equal

from dlhelpers import data, load_parameters, save_parameters, train
from dlhelpers import reference as ref
from dlhelpers.cli.predict import predict
from dlhelpers.engine import Predictor, load_model

pytestmark = pytest.mark.filterwarnings("error")
# The second class is chosen when mass, less 5, is positive. Colour doesn't count.
PARAMETERS = {"W1": np.array([[1.0, 0, 0]]), "b1": np.zeros((1, 1))}


@pytest.fixture
def pets(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "pets.csv").write_text("mass,colour,kind\n2,red,=1+1\n8,blue,dog\n")
    (tmp_path / "new.csv").write_text("id,colour,mass\n1,red,9\n\n2,red,1\n")
    table = data.load_csv("pets.csv", "kind")
    Predictor(PARAMETERS, table, ["sigmoid"], mean=[5, 0, 0], spread=[3, 0, 1]).save("pets.npz")
    return table


@pytest.mark.slow
def test_a_regression_answers_in_the_targets_units_in_a_fresh_process(tmp_path):
    table = X, Y = data.load_csv(data.CONCRETE_TABLE, "strength")
    inputs = ref.standardize(X, X)
    model = train(inputs, ref.standardize(Y, Y), [8, 16, 1], ["tanh", "linear"], 0.1, 300)
    scaling = {"mean": X.mean(axis=1), "spread": X.std(axis=1, keepdims=True)}
    predictor = Predictor(model, table, **scaling, target_mean=Y.mean(), target_spread=Y.std())
    expected = model.outputs(inputs)[0] * Y.std() + Y.mean()
    model.parameters["b2"] += 1  # the predictor has its own copy
    predictor.save(tmp_path / "concrete")

    lines = data.CONCRETE_TABLE.read_text().splitlines()
    (tmp_path / "new.csv").write_text("\n".join(";".join(x.split(",")[-2::-1]) for x in lines))
    program = (
        "from dlhelpers.engine import load_model\n"
        "print(load_model('concrete').predict_csv('new.csv'))"
    )
    printed = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path)
    assert_allclose(json.loads(printed), expected)


def test_a_classifier_answers_with_names(pets):
    predictor = load_model("pets.npz")
    assert predictor.predict_csv("new.csv") == ["dog", "=1+1"]
    low, high = 1 / (1 + np.exp([1, -1]))
    assert_allclose(predictor.probabilities(pets[0]), [[high, low], [low, high]])
    assert_equal(load_parameters("pets.npz"), PARAMETERS)


def test_a_softmax_answers_as_its_model_does():
    table = X, Y = data.load_csv(data.EXAMPLE_TABLE, "cultivar")
    inputs = ref.standardize(X, X)
    model = train(inputs, Y, [13, 3], ["softmax"], num_iterations=5)
    predictor = Predictor(model, table, mean=X.mean(axis=1), spread=X.std(axis=1))
    assert predictor.predict(X) == ["ABC"[label] for label in model.predict(inputs)[0]]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"activations": None}, "don't say their activations"),
        ({"activations": ["linear"]}, "'kind' has 2 classes"),
        ({"activations": ["softmax"]}, "1 sigmoid or 2 softmax"),
        ({"network": ref.initialize_parameters_he([4, 1])}, "4 inputs, and X has 3"),
        ({"mean": np.zeros((1, 3))}, "mean has shape (1, 3), and should be (3, 1)"),
        ({"spread": np.nan}, "spread should hold finite numbers"),
        ({"target_mean": 3}, "only for a regression"),
    ],
)
def test_parts_that_do_not_fit_are_refused(pets, arguments, message):
    fitting = {"network": PARAMETERS, "table": pets, "activations": ["sigmoid"]}
    with pytest.raises(ValueError, match=re.escape(message)):
        Predictor(**fitting | arguments)


def test_a_class_number_is_never_passed_off_as_the_targets_value(pets):
    with pytest.raises(ValueError, match=re.escape("categorical=['mass']")):
        table = data.load_csv("pets.csv", "mass", drop="kind")
        Predictor(ref.initialize_parameters_he([2, 1]), table, ["sigmoid"])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda text: text.replace('"format": 1', '"format": 2'), "newer dlhelpers"),
        (lambda text: text[:-5], "is damaged"),
        (lambda text: text.replace('"spread"', '"width"'), "lacks 'spread'"),
        (lambda text: text.replace('"sigmoid"', '"swish"'), "is damaged: .*swish"),
        (lambda text: text.replace('"dog"', "7"), "is damaged"),
    ],
)
def test_a_file_that_cannot_be_used_says_why(pets, change, message):
    with np.load("pets.npz") as stored:
        text = str(stored["model"])
    np.savez("other.npz", **PARAMETERS, model=change(text))
    with pytest.raises(ValueError, match=message):
        load_model("other.npz")


def test_a_spoilt_byte_is_harmless_or_reported(pets, tmp_path):
    whole = (tmp_path / "pets.npz").read_bytes()
    for place in np.random.default_rng(0).choice(len(whole), 300, replace=False):
        spoilt = bytearray(whole)
        spoilt[place] ^= 0x55
        (tmp_path / "spoilt.npz").write_bytes(spoilt)
        try:
            assert load_model("spoilt.npz").predict(pets[0]) == pets.classes
        except ValueError as error:
            assert str(error).startswith("spoilt.npz")


def test_the_command_writes_a_sheet_in_which_names_stay_text(pets, tmp_path):
    sheet = "row,predicted kind\n2,dog\n4,'=1+1\n"
    assert CliRunner().invoke(predict, ["pets.npz", "new.csv"]).output == sheet
    CliRunner().invoke(predict, ["pets.npz", "new.csv", "-o", "out.csv"])
    assert (tmp_path / "out.csv").read_text("utf-8-sig") == sheet


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["plain.npz", "new.csv"], "holds only parameters"),
        (["new.csv", "pets.npz"], "is not an .npz file"),
        (["pets.npz", str(data.EXAMPLE_TABLE)], "no column 'mass' or 'colour'"),
        (["pets.npz", "new.csv", "-o", "new.csv"], "is one of the inputs"),
    ],
)
def test_the_command_explains_a_failure(pets, arguments, message):
    save_parameters("plain.npz", PARAMETERS)
    result = CliRunner().invoke(predict, arguments)
    assert result.exit_code != 0
    assert message in result.stderr
