"""An open course on deep neural networks. Each part loads when it is first used."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from dlhelpers import data, plots, reference, widgets
    from dlhelpers.checking import check, hint
    from dlhelpers.engine import (
        Predictor,
        load_model,
        load_parameters,
        save_parameters,
        sweep,
        train,
    )
    from dlhelpers.exercises import drills
    from dlhelpers.workspace import ask, progress

__version__ = "0.2.0"
__all__ = [
    "Predictor",
    "ask",
    "check",
    "data",
    "drills",
    "hint",
    "load_model",
    "load_parameters",
    "plots",
    "progress",
    "reference",
    "save_parameters",
    "sweep",
    "train",
    "widgets",
]

_MODULES = {
    "data": "data",
    "drills": "exercises.drills",
    "plots": "plots",
    "reference": "reference",
    "widgets": "widgets",
}
_HOMES = {
    "Predictor": "engine",
    "ask": "workspace",
    "check": "checking",
    "hint": "checking",
    "load_model": "engine",
    "load_parameters": "engine",
    "progress": "workspace",
    "save_parameters": "engine",
    "sweep": "engine",
    "train": "engine",
}


def __getattr__(name: str) -> object:
    if name in _HOMES:
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
    if name in _MODULES:
        return import_module(f"{__name__}.{_MODULES[name]}")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
