"""What lesson 11 says, by its own cells, on other folds and other tables than its own."""

import csv
from functools import partial

import numpy as np
import pytest
from click.testing import CliRunner

from dlhelpers import data, load_model, reference, train
from dlhelpers.cli import main
from dlhelpers.lessons.source import cells_of

pytestmark = [pytest.mark.slow, pytest.mark.thorough]

CELLS = {cell.options.get("id"): cell.text for cell in cells_of("11_project")}


def run(names, *cells):
    for cell in cells:
        exec(CELLS[cell], names)


def define(names, cell, before):
    """Run only the definitions at the top of a cell."""
    exec(CELLS[cell][: CELLS[cell].index(before)], names)


@pytest.fixture
def lesson(tmp_path, monkeypatch):
    """The lesson's names, with the reference as the learner's code."""
    monkeypatch.chdir(tmp_path)
    names = {}
    define(names, "setup", before="mine = ")
    names["mine"] = reference
    run(names, "concrete", "mixes", "lock", "constant", "fit-table")
    define(names, "suspect-validation", before="print(")
    define(names, "ladder", before="recipes, errors = contest")
    define(names, "test-once", before="choice = ")
    return names


def rmse(lesson, groups, seed, hidden, rate):
    lesson["train"] = partial(train, seed=seed)
    score = lesson["scorer"](lesson["concrete"], partial(lesson["fit"], hidden=hidden, rate=rate))
    folds = lesson["five_folds"](groups, seed)
    return np.mean(reference.cross_validate(lesson["X_all"], lesson["Y_all"], folds, score))


def test_most_rows_held_out_at_random_have_their_mix_in_training(lesson):
    X, mixes = lesson["X_all"], lesson["mixes_all"]
    splits = [data.split(X, mixes[None], seed=seed) for seed in range(100, 140)]
    shares = [np.isin(held, kept).mean() for _, kept, _, held in splits]
    assert len(set(mixes)) == 427
    assert 0.7 < np.quantile(shares, 0.2) < np.quantile(shares, 0.8) < 0.8


@pytest.mark.parametrize("seed", [101, 102])
def test_a_hidden_layer_pays_and_single_rows_flatter_it(lesson, seed):
    mixes = lesson["mixes_all"]
    linear = min(rmse(lesson, mixes, seed, [], rate) for rate in (0.03, 0.1))
    honest = rmse(lesson, mixes, seed, [64], 0.05)
    leaky = rmse(lesson, np.arange(len(mixes)), seed, [64], 0.05)
    assert 0.25 < 1 - honest / linear < 0.45
    assert 0.04 < 1 - leaky / honest < 0.25


@pytest.mark.parametrize("seed", [101, 102, 103])
def test_a_larger_unit_diverges_unless_the_target_is_standardised(lesson, seed):
    lesson["train"] = partial(train, seed=seed)
    define(lesson, "units", before="print(")
    left = {name: lesson["error_left"](*v, 0.003) for name, v in lesson["versions"].items()}
    failed = [name for name in left if left[name] == "failed"]
    assert failed == ["raw inputs, MPa", "standardised inputs, psi"]


def own_table(lesson, first_line):
    """The last section, with its first line changed as a learner would."""
    exec(first_line + "\n" + CELLS["own-table"].partition("\n")[2], lesson)
    run(lesson, "own-test", "own-predict")


def write_houses(path, rng):
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["address", "street number", "area", "kind", "price"])
        for number in range(60):
            area, kind = rng.uniform(40, 200), rng.choice(["flat", "house"])
            price = 2000 * area + 50_000 * (kind == "house") + rng.normal(0, 5000)
            writer.writerow([f"No. {number}", number // 3, round(area), kind, round(price)])


def test_a_learners_own_table_of_prices_in_groups_goes_from_file_to_predictions(lesson, tmp_path):
    write_houses(tmp_path / "houses.csv", np.random.default_rng(101))
    (tmp_path / "new_rows.csv").write_text("kind,area\nhouse,100\n")
    own_table(
        lesson,
        'table = data.load_csv("houses.csv", "price", drop=["address"], group="street number")',
    )
    locked, streets = lesson["own_locked"], np.arange(60) // 3
    assert set(streets[locked]).isdisjoint(streets[~locked])
    result = CliRunner().invoke(main, ["predict", "project_model.npz", "new_rows.csv"])
    assert float(result.stdout.split(",")[-1]) == pytest.approx(250_000, rel=0.05)


def test_on_the_wines_a_linear_model_is_about_as_good_as_any_network(lesson):
    lesson["train"] = partial(train, seed=101)
    lesson["five_folds"] = partial(lesson["five_folds"], seed=101)
    run(lesson, "own-table", "own-test")
    means = {name: np.mean(errors) for name, errors in lesson["own_errors"].items()}
    assert means["linear"] < min(means.values()) + 0.025
    X, Y = table = lesson["table"]
    named = load_model("project_model.npz").predict_csv(data.EXAMPLE_TABLE)
    assert len(named) == X.shape[1]
    assert np.mean(np.array(table.classes)[Y[0]] == named) > 0.95


def test_a_file_of_new_mixes_that_is_there_already_is_read_and_left_alone(lesson, tmp_path):
    concrete = lesson["concrete"]
    lesson["predictor"] = lesson["fit_constant"](concrete, *concrete)
    text = ",".join(concrete.features) + "\n300,0,0,180,0,1000,800,3\n"
    (tmp_path / "new_mixes.csv").write_text(text)
    run(lesson, "save")
    assert (tmp_path / "new_mixes.csv").read_text() == text
    assert {path.name for path in tmp_path.iterdir()} == {"concrete_model.npz", "new_mixes.csv"}
