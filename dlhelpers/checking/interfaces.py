"""Mistakes in how a function is called, and in how its results come back."""

from .evidence import Evidence, raised
from .exercise import EXERCISES, Mistake
from .observation import FLIPPED, NO_VALUE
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
    """It needs nothing but the exercise's arguments."""
    return bool(e.record.takes) and set(e.record.takes.values()) <= set(e.all_arguments)


def how_it_is_called(e: Evidence) -> str:
    """What is amiss, for a function that was tried in another arrangement."""
    if flag := _flag(e):
        return f"it works only when {flag} is not left at its default"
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
        "Your arguments are in another order. Python hands them over by position, whatever their "
        f"names. {_KEEP_THE_STUB}",
        teach=TEACH_CONTRACT,
    ),
    Mistake(
        "signature",
        lambda e: e.record.takes,
        "That is another course's form. This one's code hands over its own arguments alone, and "
        f"by position. {_KEEP_THE_STUB}",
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
    missing = [
        f.name for f in e.trial.findings if f.got is NO_VALUE and f.name in e.exercise.returns
    ]
    if missing and e.is_sound and set(missing) <= set(EXERCISES.conventions.often_left_out):
        return (
            f"Its mathematics is right in every case, but it leaves out {listing(missing)}, as "
            "some other courses do. Later code here unpacks all of "
            f"{listing(list(e.exercise.returns))}, so look at your return line."
        )
    return (
        "The code that calls this function unpacks exactly those results, so it would fail or "
        "mix them up. Look at your return line."
    )


OTHER_CONVENTION = Mistake(
    "other-convention",
    lambda e: e.record.suits in EXERCISES.conventions.others,
    lambda e: EXERCISES.conventions.others[e.record.suits].text,
    teach="Courses and libraries lay the same values out differently. Show two side by side.",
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
