"""What lesson 10 says holds for its own runs, and for seeds other than the ones it shows."""

import io

import numpy as np
import pytest

from dlhelpers import data, plots, sweep, train
from dlhelpers import reference as ref
from dlhelpers.exercises.diagnosis import GOAL
from dlhelpers.exercises.mystery_runs import FAULTS, PLANTS, mystery, sound_run

pytestmark = [pytest.mark.slow, pytest.mark.thorough]
seeds = pytest.mark.parametrize("seed", [31, 32, 33])


def gradient_is_wrong(run):
    def cost_of(parameters):
        return ref.compute_cost(ref.L_model_forward(run.X, parameters)[0], run.Y)

    AL, caches = ref.L_model_forward(run.X, run.parameters)
    measured = ref.numerical_gradient(cost_of, run.parameters, "b1")
    return not np.allclose(run.backward(AL, run.Y, caches)["db1"], measured, atol=1e-4)


def by_the_recap(run):
    """Go down the table in the lesson's recap, and stop at the first line that fits."""
    seen = run.train()
    factors = np.array(seen.signals[1:-1]) / seen.signals[:-2]  # of the hidden layers
    validation = list(seen.validation_costs.values())
    lines = {
        "unscaled inputs": lambda: seen.signals[0] > 10,
        "vanishing signal": lambda: max(factors) < 0.5,
        "exploding signal": lambda: min(factors) > 1.5,
        "dead units": lambda: max(seen.dead_at_start) == 1,
        "wrong gradient": lambda: gradient_is_wrong(run.first(10)),
        "rate too high": lambda: max(seen.costs) > 3 * seen.costs[0],
        "rate too low": lambda: run.first(10).train().costs[-1] > 0.1,
        "labels out of step": lambda: seen.validation_accuracy < 0.65,
        "overfitting": lambda: seen.costs[-1] < 0.05 and validation[-1] > 1.05 * min(validation),
    }
    return next((fault for fault, fits in lines.items() if fits()), "nothing wrong")


@pytest.mark.parametrize("letter", FAULTS)
def test_the_recap_leads_to_the_model_diagnosis(letter):
    assert by_the_recap(mystery(letter)) == (ref.name_faults() | ref.name_quiet_faults())[letter]


@pytest.mark.parametrize("seed", [31, 34, 36, 37])
def test_each_fault_has_its_own_signature_in_other_runs(seed):
    assert [by_the_recap(plant(sound_run(seed))) for plant in PLANTS.values()] == list(PLANTS)


def test_no_faulty_run_meets_the_goal_untreated():
    passing = [letter for letter in FAULTS if mystery(letter).train().validation_accuracy >= GOAL]
    assert [FAULTS[letter] for letter in passing] == ["nothing wrong"]


def test_the_quiet_runs_are_cured_as_the_lesson_says():
    sound, shifted = sound_run(), mystery("G")
    for run in (
        shifted.using(Y=np.roll(shifted.Y, -1)),
        mystery("H").using(backward=ref.L_model_backward),
        mystery("J").using(X=sound.X, Y=sound.Y),
    ):
        assert run.train().validation_accuracy >= GOAL


def forgets_the_gate(AL, Y, caches):
    return ref.L_model_backward(
        AL, Y, [(linear, np.abs(Z) + 1) for linear, Z in caches[:-1]] + caches[-1:]
    )


@seeds
def test_ten_examples_are_learnt_whatever_their_labels_and_even_without_the_gate(seed):
    ten = sound_run(seed).first(10)
    tosses = np.random.default_rng(seed).integers(2, size=(1, 10))
    assert ten.using(Y=tosses).train().costs[-1] < 0.05
    assert ten.using(backward=forgets_the_gate).train().costs[-1] < 0.05
    assert PLANTS["wrong gradient"](ten).train().costs[-1] > 0.2


@seeds
def test_a_mild_penalty_and_early_stopping_both_help_and_a_strong_penalty_underfits(seed):
    few, many = data.moons(40, 0.3, seed), data.moons(500, 0.3, seed + 100)
    dims = [2, 32, 32, 1]
    shared = {"layer_dims": dims, "learning_rate": 0.3, "num_iterations": 3000}
    runs = sweep(*few, {"l2": [0, 0.01, 0.3]}, [seed], validation=many, **shared)
    plain, mild, strong = runs.column("validation_cost")

    def cost_of(parameters):
        return ref.compute_cost(ref.L_model_forward(many[0], parameters)[0], many[1])

    def step(parameters):
        return ref.training_step(*few, parameters, 0.3)[0]

    best, steps = ref.stop_early(step, cost_of, ref.initialize_parameters_he(dims, seed), 100, 3000)
    assert max(mild, cost_of(best)) < 0.75 * plain
    assert steps < 1500
    assert strong == pytest.approx(np.log(2), abs=0.01)


def test_the_penalty_is_the_engines_and_its_gradient_is_that_of_its_cost():
    X, Y = data.moons(9, 0.3, 31)
    parameters = ref.initialize_parameters_he([2, 3, 1], 31)

    def penalised(parameters):
        AL, caches = ref.L_model_forward(X, parameters)
        grads = ref.L_model_backward(AL, Y, caches)
        return ref.add_l2(ref.compute_cost(AL, Y), grads, parameters, 0.4)

    _, grads = penalised(parameters)
    assert max(ref.gradient_check(lambda p: penalised(p)[0], parameters, grads).values()) < 1e-6
    model = train(X, Y, [2, 3, 1], None, 0.5, 1, l2=0.4, parameters=parameters)
    for name, array in ref.update_parameters(parameters, grads, 0.5).items():
        np.testing.assert_allclose(model.parameters[name], array, atol=1e-5)


@pytest.mark.parametrize("factors", [{"weights": 1e200}, {"learning_rate": 1e200}, {"inputs": 0}])
def test_a_wild_cure_is_still_drawn_without_a_warning(factors, recwarn):
    picture = plots.vital_signs(mystery("E").times(**factors).train())
    picture.figure.savefig(io.BytesIO())
    assert picture.description.startswith(f"Run E, {next(iter(factors))} ×")
    assert not recwarn.list
