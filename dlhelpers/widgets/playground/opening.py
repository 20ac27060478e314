"""The call that opens a playground."""

import sys

from dlhelpers.checking.exercise import Function
from dlhelpers.reference.arrays import Array
from dlhelpers.reference.requirements import require_choice

from .controls import Controls
from .own_code import Notebook
from .own_data import OUTPUTS, OwnData
from .problems import GENERATED, OWN
from .widget import Playground


def playground(
    X: Array | None = None,
    Y: Array | None = None,
    *,
    dataset: str | None = None,
    hidden_layers: int = 2,
    width: int = 8,
    activation: str = "relu",
    learning_rate: float = 0.1,
    initialization: str | float = "he",
    output: str | None = None,
    my_code: bool = False,
    forward: Function | None = None,
    backward: Function | None = None,
) -> Playground:
    """Train a network live, on generated data or on your own X, (n0, m), and Y, (1, m).

    `output` is the last layer for your data: "sigmoid", "softmax", or "linear" for a regression.
    Without it, the playground chooses from Y, and says what it chose.

    The other arguments set where the controls start. With "run on my code", the notebook's own
    L_model_forward, L_model_backward and update_parameters do the training, whether or not they
    are right. For a softmax, it uses multiclass_forward and multiclass_backward. `forward` and
    `backward` name other functions to use.
    """
    if (X is None) != (Y is None):
        raise ValueError("Give both X and Y, or neither.")
    notebook = Notebook(sys._getframe(1).f_globals, forward, backward)
    own, datasets, outputs = None, list(GENERATED), []
    if X is not None and Y is not None:
        own, datasets = OwnData.checked(X, Y), [OWN, *GENERATED]
        outputs = own.possible_outputs
        output = output or own.likely_output(prefer_softmax=notebook.uses_softmax)
        require_choice("output", output, OUTPUTS)
        if output not in outputs:
            raise ValueError(f"A {output} output needs Y to hold {OUTPUTS[output]}.")
    elif output is not None:
        raise ValueError("output is for your own data. Give X and Y too.")
    controls = Controls(
        datasets=datasets,
        dataset=dataset or datasets[0],
        outputs=outputs,
        output=output,
        hidden_layers=hidden_layers,
        width=width,
        activation=activation,
        learning_rate=learning_rate,
        initialization=initialization,
        my_code=my_code or forward is not None or backward is not None,
    )
    return Playground(controls, own, notebook)
