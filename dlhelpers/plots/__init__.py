"""The lessons' figures: each function in these modules that is declared to return a Picture."""

import inspect
from importlib import import_module
from pkgutil import iter_modules

from .depth import listen
from .picture import Picture

_modules = [import_module(f"{__name__}.{found.name}") for found in iter_modules(__path__)]
_figures = {
    name: function
    for module in _modules
    for name, function in inspect.getmembers(module, inspect.isfunction)
    if not name.startswith("_") and function.__annotations__.get("return") is Picture
}
globals().update(_figures)

__all__ = ["Picture", "listen"]
__all__ += _figures
