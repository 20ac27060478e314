"""Mistakes in how a function is called, and in how its results come back."""

from .evidence import Evidence, raised
from .exercise import Mistake
from .observation import FLIPPED
from .wording import listing

TEACH_CONTRACT = (
    "A function's arguments and results are a contract. Read a stub's docstring beside the line "
    "that calls it."
)

_KEEP_THE_STUB = (
    "Keep the arguments of the stub, in their order, and put any others after them, with a "
    "default value."
)


def _flag(e: Evidence) -> str:
    return next((name for name, source in e.record.takes.items() if source == FLIPPED), "")


def _is_reordered(e: Evidence) -> bool:
    """Its first parameters are the exercise's arguments, and nothing stands between them."""
    takes = e.record.takes
    leading = e.record.parameters[: len(takes)]
    return (
        bool(takes) and set(leading) == set(takes) and set(takes.values()) <= set(e.all_arguments)
    )


def how_it_is_called(e: Evidence) -> str:
    """What is amiss, for a function that was tried in another arrangement."""
    if flag := _flag(e):
        return f"only when {flag} is not left at its default"
    theirs, ours = listing(list(e.record.parameters)), listing(e.arguments)
    return f"it takes ({theirs}), and is called with ({ours})"


ARGUMENTS = (
    Mistake(
        "needs-option",
        _flag,
        lambda e: (
            f"The course calls it without {_flag(e)}, and the results must not depend on that. "
            f"Look at which lines run only under a test of {_flag(e)}."
        ),
        teach=TEACH_CONTRACT,
    ),
    Mistake(
        "arguments-swapped",
        _is_reordered,
        "Your arguments are in another order, as they are in some other courses. Python hands "
        "them over by position, whatever their names, so keep the order of the stub.",
        teach=TEACH_CONTRACT,
    ),
    Mistake(
        "signature",
        lambda e: e.record.takes,
        "Other courses may call it in that form, but this one's code can't, because it hands "
        f"over these arguments alone, and by position. {_KEEP_THE_STUB}",
        teach=TEACH_CONTRACT,
    ),
    Mistake(
        "signature",
        raised("Signature"),
        f"So it could not be run, and its mathematics has not been checked. {_KEEP_THE_STUB}",
        teach=TEACH_CONTRACT,
    ),
)


def _why_count(e: Evidence) -> str:
    missing = e.fault is not None and e.fault.code != "too-many"
    if missing and e.is_sound:
        return (
            "What it does return is right in every case, so the mathematics is fine. Other "
            "courses may ask for no more, but this one's code unpacks all of "
            f"{listing(list(e.exercise.returns))}. Look at your return line."
        )
    opening = "The results that are asked for are right in every case. " if e.is_sound else ""
    return (
        f"{opening}The code that calls this function unpacks exactly those results, so it would "
        "fail or mix them up. Look at your return line."
    )


RESULTS = (
    Mistake(
        "return-count", lambda e: not e.crash and e.faulty("count"), _why_count, TEACH_CONTRACT
    ),
    Mistake(
        "return-order",
        lambda e: not e.crash and e.faulty("order"),
        "Your numbers are right. But callers unpack results by position, so they would take one "
        "for another. Look at your return line.",
        teach=TEACH_CONTRACT,
    ),
)
