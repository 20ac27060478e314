"""Python that repeats a playground's run wherever it is pasted, or says why none can."""

import textwrap
import weakref
from collections.abc import Container
from itertools import chain, count

from dlhelpers.checking.wording import listing
from dlhelpers.reference.arrays import Array

from .own_data import OwnData
from .run import Run

_given: weakref.WeakSet[OwnData] = weakref.WeakSet()

# Inside a function, its imports and its variables leave the notebook's own alone.
_CODE = """\
def repeat_playground():
    from dlhelpers import {imports}

    X, Y = {source}
    X_train, Y_train, X_val, Y_val = data.split(X, Y, {held_out}, {s.seed})
    return train(
        X_train, Y_train, {layer_dims}, {activations},
        learning_rate={s.learning_rate!r}, num_iterations={steps}, batch_size={s.batch_size},
        seed={s.seed}, l2={s.l2!r}, initialization={s.initialization!r},
        validation=(X_val, Y_val),
    )


{name} = repeat_playground()"""


def remember(own: OwnData) -> None:
    """Let exported code find this data, for as long as its playground lives."""
    _given.add(own)


def playground_data(fingerprint: str) -> tuple[Array, Array]:
    """The X and Y that a playground was given. Its exported code calls this."""
    for own in _given:
        if own.fingerprint == fingerprint:
            return own.X.copy(), own.Y.copy()
    raise ValueError(
        "No playground has been given that data since the kernel started. Run the "
        "playground's cell first, or put your own X and Y in place of this call."
    )


def exported_code(run: Run, taken: Container[str]) -> str:
    """The result is called `model`, unless that is among the names that are taken."""
    if run.code and run.code.failing:
        return _comment(
            f"This run can't be exported. It uses your {listing(run.code.failing_names)}, which "
            "the checker doesn't pass, so train() would make another network. To keep this one, "
            "press 'save parameters'."
        )
    names = chain(["model"], (f"playground_model_{k}" for k in count(1)))
    code = _CODE.format(
        imports="data, train, widgets" if run.problem.own else "data, train",
        source=run.problem.source,
        held_out=run.problem.held_out,
        layer_dims=list(run.settings.layer_dims),
        activations=list(run.settings.activations),
        steps=run.trainer.steps,
        s=run.settings,
        name=next(name for name in names if name not in taken),
    )
    if run.code:
        caveat = "train() takes the same steps as your functions, but rounds differently."
        return f"{_comment(caveat)}\n{code}"
    return code


def _comment(words: str) -> str:
    return textwrap.fill(words, 80, initial_indent="# ", subsequent_indent="# ")
