"""Find the learner's folder, from outside it or from within."""

from pathlib import Path

from dlhelpers.lessons import lesson_names

DEFAULT_FOLDER = "my-course"


def locate(path: Path | None = None) -> Path:
    """What a learner means by this path, or by none. Raises FileNotFoundError, with advice.

    With no path: the course folder that they are in, or else my-course. JupyterLab's cells and
    terminals start inside that folder, so its own name finds it from there too.
    """
    if path is None:
        return _course_folder()
    if path.exists():
        return path
    for folder in _here_and_above():
        if path.parts[:1] == (folder.resolve().name,):
            inside = folder.joinpath(*path.parts[1:])
            if inside.exists():
                return inside
    raise FileNotFoundError(f"{path} does not exist.")


def folder_to_start(path: Path | None = None) -> Path:
    """The folder that is meant, or else where to make it.

    A folder that is not named gets no lessons just because one has been downloaded into it.
    """
    try:
        found = locate(path)
    except FileNotFoundError:
        return path or Path(DEFAULT_FOLDER)
    if path or found.resolve().name == DEFAULT_FOLDER or len(_lessons_in(found)) > 1:
        return found
    return Path(DEFAULT_FOLDER)


def _course_folder() -> Path:
    here, *above = _here_and_above()
    if _is_course_folder(here):
        return here
    if Path(DEFAULT_FOLDER).is_dir():
        return Path(DEFAULT_FOLDER)
    for folder in above:
        if _is_course_folder(folder):
            return folder
    raise FileNotFoundError(
        f"There are no lessons here, and no {DEFAULT_FOLDER}. Name the folder that has them, "
        "or make one with `dlhelpers start`."
    )


def _here_and_above() -> list[Path]:
    """The working directory and its parents, as relative paths."""
    return [Path(*[".."] * steps) for steps in range(len(Path.cwd().parts))]


def _is_course_folder(folder: Path) -> bool:
    return folder.resolve().name == DEFAULT_FOLDER or bool(_lessons_in(folder))


def _lessons_in(folder: Path) -> list[str]:
    return [lesson for lesson in lesson_names() if (folder / f"{lesson}.ipynb").is_file()]
