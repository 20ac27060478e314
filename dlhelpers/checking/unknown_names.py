"""Why Python doesn't know a name: a missing import, Python 2, or a slip of the pen."""

import sys

import numpy as np

from .evidence import Evidence

_ALIASES = {"plt": "matplotlib.pyplot", "pd": "pandas"}
_LIBRARIES = {"numpy", "scipy", "torch", "sklearn", "matplotlib", *sys.stdlib_module_names}
_FROM_MODULES = {"deepcopy": "copy", "product": "itertools", "Counter": "collections"}
_PYTHON_2 = {
    "xrange": "range",
    "raw_input": "input",
    "unicode": "str",
    "basestring": "str",
    "reduce": "functools.reduce",
    "iteritems": "items",
    "itervalues": "values",
    "iterkeys": "keys",
    "has_key": "the operator in",
}


def is_python_2(e: Evidence) -> bool:
    return e.raised("NameError|AttributeError") and e.missed_name in _PYTHON_2


def why_python_2(e: Evidence) -> str:
    name = e.missed_name
    return f"{name} is from Python 2. This course uses Python 3, which has {_PYTHON_2[name]}."


def is_undefined(e: Evidence) -> bool:
    always = all(trial.observation.crash for trial in e.trials)
    return (
        e.raised("NameError")
        or e.raised("AttributeError", r"^module .* has no attribute")
        or (e.raised("UnboundLocalError") and always)
    )


def why_undefined(e: Evidence) -> str:
    assert e.crash
    name = e.missed_name
    if e.crash.kind == "UnboundLocalError":
        return f"{name} is read before any line has given it a value. Follow the lines above it."
    if e.crash.kind == "AttributeError":
        return f"That module has nothing called {name}. Check the spelling in its documentation."
    if error := e.record.failed_imports.get(name):
        return f"The import of {name} failed, with {error}. Mend that line first."
    if name == "np":
        return "NumPy has not been imported. Run the notebook's first code cell."
    if e.record.meant:
        return f"Python knows nothing called {name}. Did you mean {e.record.meant}?"
    is_called = f"{name}(" in e.crash.line
    if name in _ALIASES:
        return f"{name} has not been imported. It is the usual name for {_ALIASES[name]}."
    if name in _LIBRARIES and f"{name}." in e.crash.line:
        return f"{name} is a module that has not been imported. Import it above the function."
    if is_called and name in _FROM_MODULES:
        return f"{name} has not been imported. It is in the module {_FROM_MODULES[name]}."
    if is_called and name in np.__all__:
        return f"{name} is not one of Python's own functions. NumPy has one, as np.{name}."
    return (
        f"Python knows nothing called {name}: it is not an argument, and no line of the function "
        "gives it a value. Either it is misspelt, or the line that makes it is missing. Don't "
        "rely on the notebook's variables, which come and go."
    )
