"""Where a running lesson finds the saved notebooks of the others."""

from pathlib import Path


def saved_lesson(lesson: str) -> Path | None:
    """A lesson's notebook: in the working directory or, under nbgrader, in a folder beside it."""
    beside = Path(f"{lesson}.ipynb")
    fetched = Path("..", lesson, beside)
    return next((path for path in (beside, fetched) if path.exists()), None)
