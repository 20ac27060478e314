"""What all of this course's exercises share: layers, keys, caches and checked arguments."""

import re

from dlhelpers.checking.evidence import Evidence
from dlhelpers.checking.exercise import EXERCISES, Conventions, Mistake
from dlhelpers.checking.general_mistakes import TEACH_NO_COPY
from dlhelpers.checking.numbers import same
from dlhelpers.reference.exporting import check_arguments

from .advice import TEACH_LAYER_LOOP
from .other_courses import OTHERS, SYNONYMS, extras


def _loop_never_ran(e: Evidence) -> bool:
    return (
        e.raised("UnboundLocalError")
        and e.trial.case.sizes.keys() == {"n[0]", "m"}
        and any(not trial.observation.crash for trial in e.trials)
    )


def _unwanted_keys(e: Evidence) -> list[str]:
    if not e.fault or not e.faulty("stray", "absent"):
        return []
    return [key for key in e.fault.got if key not in e.fault.want]


def _depth_is_a_float(e: Evidence) -> bool:
    if any(re.search(r"\d\.0\b", key) for key in _unwanted_keys(e)):
        return True
    layered = "parameters" in e.arguments or "caches" in e.arguments
    float_index = e.raised("TypeError", "'float' object cannot be interpreted|not float")
    return layered and (float_index or e.raised("KeyError", r"\d\.0'"))


def _braces_in_key(e: Evidence) -> bool:
    return e.raised("KeyError", "{") or any("{" in key for key in _unwanted_keys(e))


def _counted_entries(e: Evidence) -> bool:
    if not e.crash or e.crash.kind != "KeyError":
        return False
    L = len(e.argument("parameters") or ()) // 2
    if not L or not re.fullmatch(rf"'d?[Wb]({L + 1}|{2 * L - 1}|{2 * L})'", e.crash.text):
        return False
    numbers = [value for value in e.crash.variables.values() if type(value) is int]
    knew_the_depth = sum(number in (L, L + 1) for number in numbers) >= 2
    return 2 * L in numbers or not knew_the_depth


def _why_key(e: Evidence) -> str:
    if not {"parameters", "caches", "layer_dims", "state"} & set(e.arguments):
        return "A key must match letter for letter. Print the dictionary's keys beside your own."
    if "grads" in e.arguments and e.raised("KeyError", r"^'A\d+'$"):
        return (
            "grads may also hold dA0, dA1 and so on, which belong to no parameter. Look at which "
            "dictionary your loop goes through."
        )
    return (
        "Keys are a name and then the layer's number, with capitals as in the equations: W1, b1 "
        "for parameters and dW1, db1 for gradients. Layers count from 1 to L, but ranges and "
        "lists count from 0. Print the keys that your loop's first and last passes use."
    )


def _only_the_last_cache(e: Evidence) -> bool:
    if e.crash or not e.fault or e.fault.name != "caches":
        return False
    last = e.fault.want[-1]
    return same(e.fault.got, last) or same(e.fault.got, [last])


def _caches_miscounted(e: Evidence) -> bool:
    """Each that came back is some layer's cache, as it should be."""
    if not e.fault or not e.faulty("length") or e.fault.name != "caches":
        return False
    wanted = e.fault.want
    return all(any(same(cache, right) for right in wanted) for cache in e.fault.got)


def _why_cache(e: Evidence) -> str:
    fine = f"{e.exercise.returns[0]} is right, so the mathematics is fine."
    if _caches_miscounted(e):
        return f"{fine} Each layer, the last included, must add its cache to the list, once."
    layout = {"sigmoid": "Z", "relu": "Z", "linear_forward": "the tuple (A, W, b)"}.get(
        e.exercise.name, "((A_prev, W, b), Z) for each layer"
    )
    text = (
        f"{fine} The backward pass reads the cache by position, and this course expects {layout}."
    )
    if e.faulty("shape", "value"):
        text += " Look at which name stands in that place, and at what it holds by then."
    return text


def _wrong_cache(e: Evidence) -> bool:
    return not e.crash and e.group.startswith("cache") and not e.faulty("count", "order")


_TEACH_CACHES = "Ask what the way back will need, and draw one layer's cache from that."
_KEYS = 'Print the keys of parameters and of grads side by side: "W1" against "dW1".'

_OPENING = (
    Mistake(
        "loop-never-ran",
        _loop_never_ran,
        "With no hidden layer your loop never runs, so the variables that it sets don't exist "
        "afterwards. After the loop, use only what was set before it, such as L.",
        teach="Trace the loop over the layers for L = 1, where it makes no pass at all.",
    ),
)

_CLOSING = (
    Mistake(
        "layer-count",
        _depth_is_a_float,
        "Layers are counted in whole numbers, and / always gives a float, such as 4.0. Python has "
        "another division, //, that keeps whole numbers whole.",
        teach=TEACH_LAYER_LOOP,
    ),
    Mistake(
        "layer-count",
        _counted_entries,
        "The loop runs past the last layer. Look at how you find L: each layer puts two entries "
        "into parameters.",
        teach=TEACH_LAYER_LOOP,
    ),
    Mistake(
        "wrong-key",
        _braces_in_key,
        'A key has braces in it. Python fills them in only if an f precedes the quotes: f"W{l}".',
        teach=_KEYS,
    ),
    Mistake(
        "wrong-key",
        lambda e: e.raised("KeyError") or e.faulty("stray"),
        _why_key,
        teach=_KEYS,
    ),
    Mistake(
        "modifies-input",
        lambda e: e.group == "cache" and e.trial.observation.changed,
        "The backward pass reads the very arrays that the forward pass used, so they must stay "
        "as they were. Assigning to x[...], and operators such as *=, change an array in place. "
        "Build a new one.",
        teach=TEACH_NO_COPY,
    ),
    Mistake(
        "last-cache-only",
        _only_the_last_cache,
        "You return only the last layer's cache, and the backward pass needs a list with every "
        "layer's. Look at the name that you return, and at where the list grows.",
        teach=_TEACH_CACHES,
    ),
    Mistake(
        "cache-content",
        _wrong_cache,
        _why_cache,
        teach=_TEACH_CACHES,
    ),
)


def _is_cache(result: str) -> bool:
    return result.startswith("cache")


EXERCISES.adopt(
    Conventions(
        _OPENING,
        _CLOSING,
        check_arguments,
        _is_cache,
        synonyms=SYNONYMS,
        extras=extras,
        others=OTHERS,
        often_left_out=("cache", "caches", "costs"),
    )
)
