"""The course's exercises. Each module registers its own, with their cases, hints and mistakes."""

from importlib import import_module
from pkgutil import iter_modules

for _module in iter_modules(__path__):
    if not _module.ispkg:  # questions and drills load when they are asked for
        import_module(f"{__name__}.{_module.name}")
