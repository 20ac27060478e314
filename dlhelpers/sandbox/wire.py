"""A Record as JSON. Reading one builds only plain data, whatever the sender has put in it."""

import base64
from dataclasses import fields
from typing import Any

import numpy as np

from dlhelpers.checking.observation import NO_VALUE, Call, Crash, Observation, Opaque, Record

LINES_OF = "lines of "  # before an exercise's name, it names the step that searches its answer

_CLASSES: dict[str, Any] = {c.__name__: c for c in (Call, Crash, Observation, Opaque, Record)}


def encode(value: Any) -> Any:
    if value is None or isinstance(value, bool | int | float | str):
        return value
    if isinstance(value, list):
        return [encode(item) for item in value]
    if isinstance(value, tuple):
        return {"tuple": [encode(item) for item in value]}
    if isinstance(value, dict):
        return {"dict": {key: encode(item) for key, item in value.items()}}
    if type(value) in _CLASSES.values():
        return {type(value).__name__: [encode(getattr(value, f.name)) for f in fields(value)]}
    array = np.asarray(value)  # a complex number travels as an array with no axes
    return {"array": [array.dtype.str, array.shape, base64.b64encode(array.tobytes()).decode()]}


def decode(value: Any) -> Any:
    """Raises ValueError, TypeError or KeyError for what `encode` can't have written."""
    if isinstance(value, str):
        return value.encode(errors="replace").decode()
    if isinstance(value, list):
        return [decode(item) for item in value]
    if not isinstance(value, dict):
        return value
    ((kind, content),) = value.items()
    if kind == "tuple":
        return tuple(decode(item) for item in content)
    if kind == "dict":
        return {decode(key): decode(item) for key, item in dict(content).items()}
    if kind == "array":
        return _array(*content)
    made = _CLASSES[kind](*map(decode, content))
    for field in fields(made):
        if field.type in (str, int) and not isinstance(getattr(made, field.name), field.type):
            raise TypeError(f"{kind}.{field.name} has the wrong type")
    return NO_VALUE if isinstance(made, Opaque) and made == NO_VALUE else made


def text(value: object, longest: int = 1000) -> str:
    """Whatever a worker has sent, as a short string that can be written anywhere."""
    return str(value)[:longest].encode(errors="replace").decode()


def _array(dtype: str, shape: list[int], data: str) -> Any:
    if np.dtype(dtype).kind not in "biufc":
        raise TypeError("an array holds numbers")
    array = np.frombuffer(base64.b64decode(data), dtype).reshape(shape).copy()
    return array if array.ndim else array.item()
