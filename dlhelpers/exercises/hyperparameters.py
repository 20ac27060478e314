"""Exercises on what hyperparameters are, and on how long a run is."""

from collections.abc import Mapping

from dlhelpers.checking.comparison import Finding, compare
from dlhelpers.checking.evidence import Test, gives
from dlhelpers.checking.exercise import Case, Exercise, Mistake, register
from dlhelpers.checking.observation import Observation
from dlhelpers.reference import hyperparameters

from .samples import no_arguments

_TEACH_EPOCHS = (
    "Count the updates in one pass over 1,000 examples, for three batch sizes (lesson 7)."
)


def _is_really(kind: str) -> Test:
    return lambda e: e.faulty("value") and e.fault and e.fault.want == kind


def _compare_kinds(case: Case, seen: Observation, _: Mapping[str, Observation]) -> list[Finding]:
    """An answer may call the activation function by the name that the first release gave it."""
    wanted = hyperparameters.sort_quantities()
    if isinstance(seen.value, dict) and "activation of layer 2" in seen.value:
        wanted["activation of layer 2"] = wanted.pop("activation function of layer 2")
    return compare(_SORTING, case, seen.value, wanted)


_SORTING: Exercise = register(
    Exercise(
        hyperparameters.sort_quantities,
        no_arguments,
        returns=("kinds",),
        compare=_compare_kinds,
        hints=(
            "Ask of each: did somebody choose it before training, or did training find it?",
            "Some are neither chosen nor kept. They are worked out afresh in every iteration.",
        ),
        mistakes=(
            Mistake(
                "parameter-missed",
                _is_really("parameter"),
                "Look at what update_parameters changes.",
            ),
            Mistake(
                "hyperparameter-missed",
                _is_really("hyperparameter"),
                "Could gradient descent change this? Who decides it, and when?",
            ),
            Mistake(
                "computed-value",
                _is_really("neither"),
                "Does anybody choose this? Would you save it, to use the network tomorrow?",
            ),
            Mistake(
                "other-names",
                lambda e: e.faulty("absent", "stray"),
                "Use the lesson's eight names.",
            ),
        ),
        teach=(
            "List what one run of training touches, and ask of each: chosen, learnt, or worked "
            "out afresh?"
        ),
        explanation=(
            "Ask who sets each one. Gradient descent finds the parameters, every $W$ and $b$, and "
            "you choose the hyperparameters before it starts, including the widths and the "
            "activation functions. `A1` and `dW1` are the catch: they change during training as "
            "parameters do, but they are worked out afresh in every iteration, and you would not "
            "save them with the network."
        ),
    )
)

register(
    Exercise(
        hyperparameters.count_epochs,
        lambda _: [Case(args) for args in ((1000, 32, 1504), (70, 400, 400), (3, 10, 120))],
        returns=("the number of epochs",),
        hints=(
            "How many examples are looked at in all, counting repeats?",
            "An epoch is m of those. With the whole set as the batch, each iteration is one epoch.",
        ),
        mistakes=(
            Mistake(
                "iteration-as-epoch",
                gives("", lambda iterations, size, m: iterations),
                "An iteration is an epoch only if its batch is the whole set.",
                teach=_TEACH_EPOCHS,
            ),
            Mistake(
                "inverted",
                gives(
                    "",
                    lambda iterations, size, m: iterations * m / size,
                    lambda iterations, size, m: m / (iterations * size),
                ),
                "Larger batches should get through the data sooner, and more data later.",
                teach=_TEACH_EPOCHS,
            ),
            Mistake(
                "rounded",
                gives("", lambda iterations, size, m: iterations * size // m),
                "Part of an epoch counts too, so don't round.",
            ),
        ),
        teach="Count the updates in one pass over 1,000 examples, for three batch sizes.",
        explanation=(
            "Each iteration looks at one batch, so the run looks at `num_iterations * batch_size` "
            "examples in all, counting repeats. An epoch is $m$ of those. An iteration is an "
            "epoch only when the batch is the whole set, and since part of a pass counts too, the "
            "division is `/` and not `//`."
        ),
    )
)
