"""Making a course and adding lessons to it, also on a disk that fills."""

import errno
import os
import shutil
from pathlib import Path

import nbformat
import pytest

from dlhelpers.classroom import creating

from helpers.students import contents, run

pytestmark = pytest.mark.slow
FULL = OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
LESSON = "01_notation"


@pytest.mark.parametrize("room", [0, 1])  # for no file, or for the source and not the release
def test_a_lesson_that_a_full_disk_cut_off_is_added_by_the_next_run(room, new_course, monkeypatch):
    course, writes = new_course(), iter(range(room))

    def fsync(_):
        if next(writes, None) is None:
            raise FULL

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fsync)
        assert "No space left" in run("release", course, LESSON, status=1).stderr
    assert not contents(course / "release" / LESSON)
    run("release", course, LESSON)
    for folder in ("source", "release"):
        nbformat.validate(nbformat.read(course / folder / LESSON / f"{LESSON}.ipynb", 4))


def test_init_on_a_full_disk_leaves_a_folder_that_it_takes_again(tmp_path, monkeypatch):
    course, copyfile = tmp_path / "course", shutil.copyfile

    def copy_half(source, target, **options):
        if course in Path(target).parents and str(target).endswith(".ipynb"):
            Path(target).write_text("{")
            raise FULL
        return copyfile(source, target, **options)

    with monkeypatch.context() as patch:
        patch.setattr(shutil, "copyfile", copy_half)
        assert "No space left" in run("init", course, "--lesson", LESSON, status=1).stderr
    assert not list(course.iterdir())
    run("init", course, "--lesson", LESSON)
    nbformat.validate(nbformat.read(course / "release" / LESSON / f"{LESSON}.ipynb", 4))


def test_a_lesson_with_nothing_to_grade_is_no_assignment(tmp_path, monkeypatch):
    monkeypatch.setattr(creating, "graded_lessons", lambda: [LESSON])
    run("init", tmp_path)
    assert [path.name for path in (tmp_path / "source").iterdir()] == [LESSON]
    assert "has nothing to grade" in run("release", tmp_path, "03_forward", status=1).stderr
