"""An LMS is one class, and a line that registers it."""

import zipfile
from dataclasses import replace

import nbformat
import pytest

from dlhelpers.classroom import lms
from dlhelpers.classroom.lms.system import LMS
from dlhelpers.classroom.lms.uploads import Upload

from helpers.lms import FILE, LESSON, rows_of, write, zipped
from helpers.students import notebook, run, solutions


class Toy(LMS):
    """Its files are toy~address~name, and its sheets have the maximum after "of"."""

    name = "Toy"
    id_roles = ("email",)

    def fits(self, entry):
        return entry.name.startswith("toy~")

    def uploads(self, entries, collection):
        for entry in entries:
            _, address, name = entry.name.split("~")
            yield Upload(entry, collection.roster.find(address).id, name, reply="for-toy~")

    def wrote(self, table):
        return table.header[0] == "Toy"

    def sheet(self, table, request):
        sheet = super().sheet(table, request)
        return replace(sheet, maximum=table.header[sheet.column].partition(" of ")[2])


@pytest.mark.slow
def test_from_its_roster_to_its_sheet(new_course, monkeypatch):
    monkeypatch.setattr(lms, "SYSTEMS", [*lms.SYSTEMS, Toy()])
    course = new_course()
    sheet = write(course.parent / "toy.csv", f"Toy,id,email,{LESSON} of 40\nx,7,a@example.org,\n")
    assert "the column 'email'" in run("roster", course, sheet).output
    work = nbformat.writes(notebook(course, LESSON, solutions(LESSON)))
    archive = zipped(course.parent / "toy.zip", {f"toy~a@example.org~{FILE}": work})
    assert "1 submissions from Toy" in run("collect", course, LESSON, archive).output
    run("grade", course, LESSON)
    export = run("export", course, LESSON, "--into", sheet)
    assert "1 score out of 40 is" in export.stderr and 20 < float(rows_of(export.stdout)[1][3]) < 40
    run("feedback", course, LESSON)
    with zipfile.ZipFile(course / "reports" / f"{LESSON}_feedback.zip") as pages:
        assert pages.namelist() == [f"for-toy~{LESSON}_feedback.html"]
