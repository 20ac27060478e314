"""Say what was seen: values, shapes, faults and crashes in plain words."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from .evidence import Evidence, Trial
from .exercise import EXERCISES
from .finding import Fault
from .numbers import factor, is_numeric, near, same
from .observation import Crash, Opaque, arrays_in


def sketch(value: Any, depth: int = 0) -> str:
    """A few words for a plain value. An array appears as its shape."""
    if isinstance(value, Opaque):
        return value.description
    if isinstance(value, np.ndarray):
        return f"{'a complex' if value.dtype.kind == 'c' else 'an'} array {value.shape}"
    if isinstance(value, dict):
        return f"a dictionary with the keys {listing(list(value))}" if value else "{}"
    if isinstance(value, list | tuple):
        if arrays_in(value) or len(value) > 8 or depth > 1:
            return f"a {type(value).__name__} of {len(value)}"
        inner = ", ".join(sketch(item, depth + 1) for item in value)
        if isinstance(value, list):
            return f"[{inner}]"
        return f"({inner},)" if len(value) == 1 else f"({inner})"
    if isinstance(value, float):
        return repr(float(f"{value:.5g}"))
    return repr(value[:40] if isinstance(value, str) else value)


def listing(names: list[str], most: int = 10) -> str:
    return ", ".join(name[:40] for name in names[:most]) + (" ..." if len(names) > most else "")


def with_symbols(shape: tuple[int, ...], sizes: Mapping[str, int]) -> str:
    """(3, 1) = (n[l], 1). Each size in a case is different, so it names itself."""
    symbols = {size: symbol for symbol, size in sizes.items()} | {1: "1"}
    if set(shape) <= {1} or not set(shape) <= set(symbols):
        return str(shape)
    names = ", ".join(symbols[size] for size in shape)
    return f"{shape} = ({names},)" if len(shape) == 1 else f"{shape} = ({names})"


def inputs(evidence: Evidence, trial: Trial) -> str:
    pairs = zip(evidence.arguments, trial.case.args, strict=True)
    return trial.case.about or ", ".join(
        f"{name} of shape {value.shape}"
        if isinstance(value, np.ndarray)
        else f"{name} = {sketch(value)}"
        for name, value in pairs
    )


def fault_sentence(evidence: Evidence, fault: Fault) -> str:
    name, got, want = fault.name, fault.got, fault.want
    case, returns = evidence.trial.case, evidence.exercise.returns
    if fault.text:
        return fault.text
    if fault.kind == "count":
        had = (
            f"{len(got)} results came back"
            if fault.code == "too-many"
            else f"{name} did not come back"
        )
        return f"{had}; the function should return {', '.join(returns)}."
    if fault.kind == "order":
        return f"{name} is result number {got + 1}; the order should be {', '.join(returns)}."
    if fault.kind == "changed":
        return f"it overwrote its argument {name}."
    if fault.kind == "absent":
        return f"{name} is missing from {sketch(got)}."
    if fault.kind == "stray":
        return f"{name} should not have {listing(got)}; its keys should be {listing(list(want))}."
    if not case.args and fault.kind == "value":  # the answer is the whole exercise: keep it back
        return f"{name} is not {sketch(got)}."
    if fault.kind == "length":
        return f"{name} has {len(got)} entries, and should have {len(want)}."
    if fault.kind == "shape":
        had = f"has shape {np.shape(got)}" if np.ndim(got) else "is a single number"
        right = with_symbols(np.shape(want), case.sizes) if np.ndim(want) else "a single number"
        return f"{name} {had}, and should be {right}."
    if fault.kind == "not-finite":
        return f"{name} has nan or infinity in it."
    if fault.kind == "value" and isinstance(want, np.ndarray):
        return (
            f"{name} has the right shape, {with_symbols(want.shape, case.sizes)}, but wrong values."
        )
    if fault.code == "none":
        return "it returned None."
    if not case.args:
        return f"{name} is {sketch(got)}, which is not the kind of value that is asked for."
    return f"{name} is {sketch(got)}, and should be {sketch(want)}."


def relation(evidence: Evidence, fault: Fault) -> str:
    """How a wrong array relates to the right one, or failing that, one entry of each."""
    got, want = fault.got, fault.want
    if not (is_numeric(got) and is_numeric(want)) or fault.text or not evidence.trial.case.args:
        return ""
    if fault.kind == "shape":
        if np.ndim(want) == 2 and same(np.transpose(got), want, 3e-3):
            return "It is the transpose of the right array."
        if same(np.ravel(got), np.ravel(want), 3e-3):
            return "Your numbers are right."
    if fault.kind != "value":
        return ""
    ratio, m = factor(got, want), evidence.trial.case.sizes.get("m", 1)
    for slip, words in ((-1, "-1"), (m, "m"), (1 / m, "1/m"), (-m, "-m"), (-1 / m, "-1/m")):
        if slip != 1 and near(ratio, slip):
            return f"It is the right answer times {words}."
    constant = np.size(want) > 2 or (
        len(evidence.factors) > 1 and all(near(other, ratio) for _, other in evidence.factors)
    )
    if ratio and constant and not near(ratio, 1):
        return f"It is the right answer times {ratio:.4g}."
    if not np.ndim(want):
        return ""
    place = np.unravel_index(np.abs(np.subtract(got, want, dtype=float)).argmax(), want.shape)
    index = ", ".join(str(i) for i in place)
    had, right = (float(array[place]) + 0.0 for array in (got, want))  # -0.0 becomes 0.0
    return f"Entry [{index}] is {had:.5g}, and should be {right:.5g}."


def crash_sentence(evidence: Evidence, crash: Crash) -> str:
    special = {
        "Signature": f"it takes ({crash.text}), and is called with "
        f"({', '.join(evidence.arguments)}).",
        "TookTooLong": crash.text,
        "MemoryError": f"it ran out of memory. {crash.text}".strip(),
        "AskedForInput": "it asked for keyboard input.",
        "SystemExit": "it tried to end the program.",
        "RecursionError": "it keeps calling itself.",
        "AssertionError": "one of its own asserts failed.",
    }
    text = " ".join(crash.text.split()).rstrip(".")
    if "mismatch in its core dimension" in text:
        text = "the two sides of a matrix product don't fit together"
    error = f"{crash.kind}: {text}" if text else crash.kind
    return special.get(crash.kind, f"it stopped with {error}.")


def crash_values(evidence: Evidence, crash: Crash) -> list[str]:
    """The shapes on the line that failed, and those that reached a helper."""
    lines = []
    if crash.shown:
        pairs = list(crash.shown.items())[:8]
        lines.append(f"There, {'; '.join(f'{name} is {_brief(value)}' for name, value in pairs)}.")
    calls = evidence.calls()
    if crash.inside in EXERCISES and calls and calls[-1].helper == crash.inside:
        given = ", ".join(_brief(argument) for argument in calls[-1].args)
        lines.append(f"{crash.inside} works, but not on what it was given here: {given}.")
    return lines


def _brief(value: Any) -> str:
    return str(value.shape) if isinstance(value, np.ndarray) else sketch(value)
