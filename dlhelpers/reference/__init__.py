"""The course's answers, in textbook NumPy. Columns are examples, and 1/m is in dW and db only.

Every public function of the modules beside this one is here too, under its own name, and here it
checks its arguments first. A new function or module is found without being listed.
"""

from typing import TYPE_CHECKING

from .exporting import public_functions

if TYPE_CHECKING:  # for the types alone: a module needs a line only if typed code uses it from here
    from .activations import *  # noqa: F403
    from .backward import *  # noqa: F403
    from .batches import *  # noqa: F403
    from .bounds import *  # noqa: F403
    from .constructions import *  # noqa: F403
    from .dimensions import *  # noqa: F403
    from .forward import *  # noqa: F403
    from .hyperparameters import *  # noqa: F403
    from .initialization import *  # noqa: F403
    from .mixed import *  # noqa: F403
    from .multiclass import *  # noqa: F403
    from .notation import *  # noqa: F403
    from .numerical import *  # noqa: F403
    from .probes import *  # noqa: F403
    from .search import *  # noqa: F403
    from .standardizing import *  # noqa: F403
    from .training import *  # noqa: F403
    from .tuning import *  # noqa: F403

globals().update(public_functions(__name__))
