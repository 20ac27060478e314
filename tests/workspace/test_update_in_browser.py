"""Damage a lesson in JupyterLab, and follow the update's advice."""

import nbformat
import pytest
from playwright.sync_api import expect

from dlhelpers.lessons.building import add_missing_lessons, build_lesson
from dlhelpers.workspace.updating import update_lessons

from helpers.lab import CHROMIUM, NO_CHROMIUM, course
from helpers.learner import edit, solution

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not CHROMIUM, reason=NO_CHROMIUM)]

LESSON = "03_forward"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    add_missing_lessons(folder := tmp_path_factory.mktemp("my-course"), "learner")
    with course(folder, tmp_path_factory.mktemp("home")) as lab:
        yield lab, folder / f"{LESSON}.ipynb"


@pytest.fixture
def lesson(server):
    lab, path = server
    nbformat.write(build_lesson(LESSON, "learner"), path)
    edit(path, relu=solution("relu"))
    lab.open(LESSON)
    return lab, path


def type_in(lab, cell_text, typed):
    lab.cell(cell_text).locator(".cm-content").click()
    lab.page.keyboard.press("ControlOrMeta+End")
    lab.page.keyboard.insert_text(f"\n{typed}")


def answer_dialog(lab, button):
    lab.page.locator(".jp-Dialog").get_by_role("button", name=button, exact=True).click()
    expect(lab.page.locator(".jp-Dialog")).to_have_count(0)


def reload(lab):
    lab.menu("File", "Reload Notebook from Disk")
    expect(lab.notebook).to_contain_text("Note from the update")


def test_a_repaired_lesson_runs_to_its_end(lesson):
    lab, path = lesson
    lab.cell("def relu").locator(".cm-content").click()
    for key in ("Escape", "ArrowUp", "Shift+M"):  # merges the answer into the text above it
        lab.page.keyboard.press(key)
    expect(lab.cell("def relu")).to_have_count(0)
    type_in(lab, "import numpy", "import absent_module")
    assert "save it and update again" in update_lessons(path.parent).summary

    lab.save(path, "absent_module")
    (done,) = update_lessons(path.parent).lessons
    assert "exercise relu was in another cell" in " ".join(done.notes)
    reload(lab)
    lab.run_all()
    expect(lab.cell('check("relu")')).to_contain_text("✓")
    expect(lab.notebook).not_to_contain_text("Traceback")
    lab.save(path, "✓")
    assert not update_lessons(path.parent).lessons


def test_no_choice_in_the_dialog_loses_what_was_typed_after_the_update(lesson):
    lab, path = lesson
    type_in(lab, "import numpy", "import absent_module")
    lab.save(path, "absent_module")

    def update_type_and_choose(choice):
        assert update_lessons(path.parent).lessons
        type_in(lab, "def relu", f"# typed before {choice}")
        for button in ("Cancel", choice):
            lab.page.keyboard.press("ControlOrMeta+s")  # autosave raises the same dialog
            answer_dialog(lab, button)

    update_type_and_choose("Reload from Disk")
    expect(lab.notebook).to_contain_text("Note from the update")
    lab.menu("Edit", "Undo Cell Operation")
    lab.save(path, "before Reload")

    update_type_and_choose("Overwrite")
    lab.wait_until(lambda: "before Overwrite" in path.read_text("utf-8"))
    assert update_lessons(path.parent).lessons
    reload(lab)
    expect(lab.cell("def relu")).to_contain_text("before Overwrite")
    expect(lab.cell("def relu")).to_contain_text("before Reload")
    expect(lab.cell("import numpy")).not_to_contain_text("absent_module")
