"""Mistakes of Python itself. OPENING is tried before an exercise's own, and CLOSING after."""

import difflib
from itertools import permutations

import numpy as np

from .arrangements import matched, parameters_of
from .evidence import Evidence, Trial, raised
from .exercise import EXERCISES, Mistake
from .interfaces import ARGUMENTS, OTHER_CONVENTION, RESULTS, TEACH_CONTRACT
from .numbers import same
from .unknown_names import is_python_2, is_undefined, why_python_2, why_undefined
from .wording import listing


def _choice(trial: Trial) -> str:
    """The argument, such as "relu", by which a function chooses a branch."""
    return next((value for value in trial.case.args if isinstance(value, str)), "")


def _misspelt_choice(e: Evidence) -> str:
    """What the code has in place of the choice, if it doesn't have the choice itself."""
    choice, words = _choice(e.trial), e.record.words
    if f'"{choice}"' in words:
        return ""
    others = {f'"{_choice(trial)}"' for trial in e.trials}
    texts = {word.lower(): word for word in words if word.startswith('"') and word not in others}
    close = difflib.get_close_matches(f'"{choice.lower()}"', texts, n=1, cutoff=0.8)
    return texts[close[0]] if close else ""


def _no_branch(e: Evidence) -> bool:
    choice = _choice(e.trial)
    if not choice:
        return False
    if e.crash and e.crash.kind == "KeyError":
        return e.crash.text == repr(choice) and not e.crash.inside
    fell_through = e.raised("UnboundLocalError") or e.trial.observation.value is None
    refused = e.crash is not None and e.crash.line.startswith(("raise", "assert"))
    return (fell_through or refused) and bool(_misspelt_choice(e))


def _why_no_branch(e: Evidence) -> str:
    found = _misspelt_choice(e)
    hint = f"Your code has {found}, and every letter and capital counts." if found else ""
    return f'No branch matches "{_choice(e.trial)}". {hint or "Look at the names that you test."}'


def _echoed(e: Evidence) -> str:
    """The argument that comes back in place of a result, in every case that fails."""

    def is_echo(trial: Trial, position: int) -> bool:
        given, fault = trial.case.args[position], trial.fault
        return isinstance(given, np.ndarray) and bool(fault and same(fault.got, given, 1e-12))

    if not e.faulty("value", "shape") or e.trial.observation.changed:
        return ""
    echoes = (n for p, n in enumerate(e.arguments) if all(is_echo(t, p) for t in e.failures))
    return next(echoes, "")


def _reads_the_notebook(e: Evidence) -> bool:
    """A function with no arguments may keep its answer wherever it likes."""
    is_of_form = e.faulty("count", "order", "changed")
    return bool(e.record.borrowed and e.arguments) and not is_of_form


def _misordered_call(e: Evidence) -> str:
    """The helper that crashed on the values that its parameters' names ask for, out of order."""
    last = e.calls()[-1:]
    if not e.crash or not last or e.crash.inside != last[0].helper:
        return ""
    helper, given = last[0].helper, last[0].args
    wanted = [parameter.name for parameter in parameters_of(EXERCISES[helper].solution)]
    scope = dict(zip(e.arguments, e.trial.case.args, strict=True)) | dict(e.crash.variables)
    names = [name for name in e.crash.names if name in scope] + e.arguments
    values = {meant: scope[name] for name, meant in matched(names, wanted).items()}
    due = [values[name] for name in wanted if name in values]
    if len(due) != len(given) or same(given, due):
        return ""
    return helper if any(same(given, order) for order in permutations(due)) else ""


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

# These are about the call or the helpers, so they come before anything that the body seems to do.
FOREMOST = (
    COPIED,
    Mistake(
        "helper-first",
        lambda e: e.record.diagnosed.waits_for,
        lambda e: (
            f"It is written to suit your {listing(list(e.record.diagnosed.waits_for))}, so the "
            "reference can't stand in. There may be nothing wrong here: mend that first, change "
            "the calls to match, and check again."
        ),
        teach="Check each function as soon as it is written, before building on it.",
    ),
    *ARGUMENTS,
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
        "python-2",
        is_python_2,
        why_python_2,
        teach="Code found online may be Python 2. Show xrange, iteritems and the old print.",
    ),
    Mistake(
        "no-branch",
        _no_branch,
        _why_no_branch,
        teach="Text is compared letter by letter. End a chain of ifs with an else that raises.",
    ),
    Mistake("undefined-name", is_undefined, why_undefined, teach=_OWN_ARGUMENTS),
    Mistake(
        "returns-none",
        lambda e: not e.crash and e.trial.observation.value is None,
        lambda e: (
            "A function that ends without return gives None, whatever it computed or "
            f"printed. Every path through this one should return {', '.join(e.exercise.returns)}."
        ),
        teach=TEACH_CONTRACT,
    ),
    Mistake(
        "ignores-argument",
        _reads_the_notebook,
        lambda e: (
            f"It reads the notebook's variable {listing(list(e.record.borrowed))}, so its "
            "result depends on which cells ran last. Use only its arguments and what it computes."
        ),
        teach=_OWN_ARGUMENTS,
    ),
    Mistake(
        "helper-arguments",
        _misordered_call,
        lambda e: (
            f"{_misordered_call(e)} is given the right values in the wrong order. Python hands "
            "arguments over by position, whatever their names: compare your call with its def."
        ),
        teach=TEACH_CONTRACT,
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
    OTHER_CONVENTION,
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
    *RESULTS,
    Mistake(
        "returns-input",
        _echoed,
        lambda e: (
            f"That is its argument {_echoed(e)}, just as it came in. Either the wrong name is "
            "returned, or the line that should change the value has no effect."
        ),
        teach="Follow one value from the arguments to the return line, and print it at each step.",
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
    return (*FOREMOST, *course.opening, *OPENING, *course.closing, *CLOSING)
