"""Mistakes of Python itself. OPENING is tried before an exercise's own, and CLOSING after."""

import difflib
import re

from .evidence import Evidence, raised
from .exercise import EXERCISES, Mistake
from .numbers import same
from .wording import listing


def _undefined(e: Evidence) -> bool:
    always = all(trial.observation.crash for trial in e.trials)
    return (
        e.raised("NameError")
        or e.raised("AttributeError", r"^module .* has no attribute")
        or (e.raised("UnboundLocalError") and always)
    )


def _why_undefined(e: Evidence) -> str:
    assert e.crash
    name = "".join(re.findall(r"'(\w+)'", e.crash.text)[-1:])
    if name == "np":
        return "NumPy has not been imported. Run the notebook's first code cell."
    if e.crash.kind == "UnboundLocalError":
        return f"{name} is read before any line has given it a value. Follow the lines above it."
    known = [*e.crash.variables, *EXERCISES]
    similar = [other for other in known if other.lower() == name.lower()]
    similar += difflib.get_close_matches(name, known, n=1)
    guess = f" Did you mean {similar[0]}?" if similar and e.crash.kind == "NameError" else ""
    return (
        f"Python knows nothing called {name}.{guess} Check the spelling, and use only the "
        "function's arguments and what it computes: the notebook's variables come and go."
    )


def _not_unpacked(e: Evidence) -> bool:
    calls = e.calls()
    pairs = [call.value for call in calls if isinstance(call.value, tuple)]
    suspects = [argument for call in calls for argument in call.args]
    if e.faulty("type") and e.fault:
        suspects.append(e.fault.got)
    if e.crash and pairs:
        just_called = calls[-1].helper in e.crash.names and e.crash.inside not in EXERCISES
        if just_called and e.raised(".*Error", "tuple|inhomogeneous|sequence"):
            return True
        suspects += [e.crash.variables.get(name) for name in e.crash.names]
    return any(isinstance(value, tuple) and same(value, p) for value in suspects for p in pairs)


_CONTRACT = (
    "A function's arguments and results are a contract. Read a stub's docstring beside the line "
    "that calls it."
)
_OWN_ARGUMENTS = (
    "A function must work from its arguments, and not from the notebook's variables. Restart the "
    "kernel and call it on new inputs."
)
_UNPACKING = (
    "Some functions return several results, and some only one. Print what a call returns, and "
    "unpack it together."
)
TEACH_NO_COPY = "Show that B = A copies nothing, and that B -= 1 then changes A."

COPIED = Mistake(
    "uses-reference",
    lambda e: e.record.copied,
    "The reference is there so that an unfinished exercise never holds you up, but it can't be "
    "the answer to that exercise, whether imported, called, or reached through mine or a helper. "
    "Write the steps yourself.",
    teach="Say what the reference and mine are for: later cells may use them, and an answer must "
    "do its own work.",
)

OPENING = (
    Mistake(
        "endless-loop",
        raised("TookTooLong"),
        "Look for a loop whose condition never becomes false.",
        teach="Trace a while loop's condition for three passes, and rewrite it as a for loop.",
    ),
    Mistake(
        "calls-itself",
        raised("RecursionError"),
        "Look for a line where the function uses its own name in place of a helper's.",
        teach="Draw which function calls which. Similar names are easily taken for each other.",
    ),
    Mistake(
        "exits-or-asks",
        raised("SystemExit|AskedForInput"),
        "All that it needs is in its arguments, and it should end with return.",
        teach="Contrast a script, which asks and exits, with a function, which takes arguments "
        "and returns.",
    ),
    Mistake(
        "unfinished-branch",
        raised("NotImplementedError"),
        "One branch is still to be written.",
        teach="List the cases in a stub's docstring, and call the function once for each.",
    ),
    Mistake(
        "signature",
        raised("Signature"),
        "The mathematics may be fine, but the rest of the course could not call it. Keep the "
        "arguments of the stub, in their order, and give any others a default value.",
        teach=_CONTRACT,
    ),
    Mistake("undefined-name", _undefined, _why_undefined, teach=_OWN_ARGUMENTS),
    Mistake(
        "returns-none",
        lambda e: not e.crash and e.trial.observation.value is None,
        lambda e: (
            "A function that ends without return gives None, whatever it computed or "
            f"printed. Every path through this one should return {', '.join(e.exercise.returns)}."
        ),
        teach=_CONTRACT,
    ),
    Mistake(
        "ignores-argument",
        lambda e: e.record.borrowed and not e.faulty("count", "order", "changed"),
        lambda e: (
            f"It reads the notebook's variable {listing(list(e.record.borrowed))}, so its "
            "result depends on which cells ran last. Use only its arguments and what it computes."
        ),
        teach=_OWN_ARGUMENTS,
    ),
    Mistake(
        "not-unpacked",
        _not_unpacked,
        "A helper returned several results, and the whole tuple was then used as one. Unpack "
        "it: put one name for each result on the left of the =.",
        teach=_UNPACKING,
    ),
)

CLOSING = (
    Mistake(
        "scalar-logic",
        raised("ValueError|TypeError", "truth value of an array|arrays can be converted to Python"),
        "That line asks a whole array for a single number or a single yes or no. if, max, int "
        "and the math module take one number; NumPy's own functions work on every entry at once.",
        teach="Contrast operations on each entry (np.maximum, np.where, np.exp) with those that "
        "want or give one number (if, max, np.max, math.exp).",
    ),
    Mistake(
        "unpack-count",
        lambda e: e.raised("ValueError", "values to unpack") and not (e.crash and e.crash.inside),
        "The number of names on the left of the = must match the number of results on the "
        "right. A function that returns one array has nothing to unpack.",
        teach=_UNPACKING,
    ),
    Mistake(
        "caret-power",
        lambda e: e.crash and e.crash.operator == "^",
        "In Python a power is written **. The sign ^ means something else.",
        teach="Evaluate 2 ** 3 and 2 ^ 3 side by side.",
    ),
    Mistake(
        "modifies-input",
        lambda e: e.faulty("changed"),
        "The caller still needs that value. Assigning to x[...], and operators such as *=, change "
        "an array in place. Build a new one.",
        teach=TEACH_NO_COPY,
    ),
    Mistake(
        "return-count",
        lambda e: not e.crash and e.faulty("count"),
        "The code that calls this function unpacks exactly those results, so it would fail or "
        "mix them up. Look at your return line.",
        teach=_CONTRACT,
    ),
    Mistake(
        "return-order",
        lambda e: not e.crash and e.faulty("order"),
        "Your numbers are right. But callers unpack results by position, so they would take one "
        "for another. Look at your return line.",
        teach=_CONTRACT,
    ),
    Mistake(
        "ignores-argument",
        lambda e: not e.crash and len(e.record.unread) == 1 and len(e.arguments) > 1,
        lambda e: (
            f"It never reads its argument {e.arguments[e.record.unread[0]]}, and the "
            "result must depend on that. Look for a fixed value or another name in its place."
        ),
        teach=_OWN_ARGUMENTS,
    ),
)


def general_mistakes() -> tuple[Mistake, ...]:
    """Every rule that belongs to no one exercise: these, and those of the course's conventions."""
    course = EXERCISES.conventions
    return (COPIED, *course.opening, *OPENING, *course.closing, *CLOSING)
