"""The exercise on finding an optimiser's rule from what it does."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from numpy.random import Generator

from dlhelpers.checking.comparison import Finding, compare
from dlhelpers.checking.evidence import Test, either, gives
from dlhelpers.checking.exercise import EXERCISES, Case, Exercise, Mistake, expected, register
from dlhelpers.checking.observation import Observation
from dlhelpers.reference import momentum
from dlhelpers.reference.arrays import Array, Gradients, Parameters

from .advice import TEACH_SIGNS
from .samples import architectures, random_parameters

Rule = Callable[[Array, Array, float, float], Array]  # of v, the gradient, the rate and momentum


def _cases(rng: Generator) -> list[Case]:
    cases = []
    settings = [(0.1, 0.9), (0.3, 0.6), (0.05, 0.8)]
    for dims, (rate, share) in zip(architectures(rng)[1:], settings, strict=False):
        parameters, slopes, velocity = (random_parameters(rng, dims) for _ in range(3))
        grads = {f"d{name}": slope for name, slope in slopes.items()}
        about = f"layer sizes {dims}, learning_rate = {rate}, momentum = {share}"
        cases.append(Case((parameters, grads, velocity, rate, share), about=about))
    return cases


def _compare(case: Case, seen: Observation, _probes: Mapping[str, Observation]) -> list[Finding]:
    """The two results have the same keys, so a finding on the second says whose it is."""
    exercise = EXERCISES["momentum_step"]
    named: set[str] = set()

    def tell_apart(finding: Finding) -> Finding:
        if finding.name not in named or finding.name not in case.args[0]:
            named.add(finding.name)
            return finding
        name = f'velocity["{finding.name}"]'
        return replace(
            finding, name=name, fault=finding.fault and replace(finding.fault, name=name)
        )

    return compare(exercise, case, seen.value, expected(exercise, case), tell_apart)


def _step(rule: Rule) -> Test:
    """Each parameter moved by this."""

    def run(
        parameters: Parameters, grads: Gradients, velocity: Parameters, rate: float, share: float
    ) -> Parameters:
        return {
            name: value + rule(velocity[name], grads[f"d{name}"], rate, share)
            for name, value in parameters.items()
        }

    return gives("", run)


register(
    Exercise(
        momentum.momentum_step,
        _cases,
        returns=("parameters", "velocity"),
        may_change=(0, 2),
        hints=(
            "Look at step 3, where the gradient is 0. What turns a velocity of 2.8 into 2.52? "
            "Then use step 2 to see how the gradient comes in.",
            "Now compare each step's change in w with the velocity on the same line.",
            "For each name in parameters, first make the new velocity from the old one and "
            'grads["d" + name]. Then take an ordinary step, with it in place of the gradient.',
        ),
        mistakes=(
            Mistake(
                "no-momentum",
                _step(lambda v, g, rate, share: -rate * g),
                "That is plain gradient descent. In step 3 of the table the gradient is 0, and w "
                "still moves.",
            ),
            Mistake(
                "old-velocity",
                _step(lambda v, g, rate, share: -rate * v),
                "The step uses the velocity that came in. In step 1 of the table that is 0, and "
                "yet w moves.",
            ),
            Mistake(
                "averaged-velocity",
                _step(lambda v, g, rate, share: -rate * (share * v + (1 - share) * g)),
                "That is a running average of the gradients, as some books define momentum. It "
                "would make the table's first velocity 0.2, and PyTorch's is 2.",
            ),
            Mistake(
                "rate-in-velocity",
                either(
                    _step(lambda v, g, rate, share: share * v - rate * g),
                    _step(lambda v, g, rate, share: -(share * v + rate * g)),
                ),
                "The learning rate has gone into the velocity, as it does in some books. In the "
                "table the first velocity is the gradient itself.",
            ),
            Mistake(
                "momentum-misplaced",
                either(
                    _step(lambda v, g, rate, share: -rate * (v + g)),
                    _step(lambda v, g, rate, share: -rate * (v + share * g)),
                    _step(lambda v, g, rate, share: -rate * share * (v + g)),
                ),
                "Look at what the momentum multiplies. In the table a new gradient counts in "
                "full (step 1), and an old velocity fades (step 3).",
            ),
            Mistake(
                "wrong-sign",
                _step(lambda v, g, rate, share: rate * (share * v + g)),
                "The velocity is made of gradients, so it points uphill. In the table a positive "
                "velocity lowers w.",
                teach=TEACH_SIGNS,
            ),
            Mistake(
                "velocity-not-kept",
                lambda e: e.fault and e.fault.name.startswith("velocity") and e.faulty("value"),
                "The parameters are right, but the next step needs the velocity that this one "
                "used. Look at what you return.",
            ),
        ),
        compare=_compare,
        teach="Fill in a table of gradient, velocity and weight for four steps, by hand.",
        explanation=(
            r"The rule is $v \leftarrow \beta v + dw$ and then $w \leftarrow w - \alpha v$, where "
            r"$\beta$ is the momentum and $\alpha$ the learning rate. The velocity is thus a sum "
            "of all the gradients so far, in which older ones count for less. Gradients that keep "
            "their sign build up in it, while those that swing from side to side cancel. It must "
            "be updated first, and handed on to the next step."
        ),
    )
)
