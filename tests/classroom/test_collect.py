import shutil
import stat
import zipfile
from datetime import timedelta

import pytest

from dlhelpers.classroom.lms import archives

from helpers.lms import (
    FILE,
    LATE,
    LESSON,
    ON_TIME,
    SYSTEMS,
    Handin,
    Moodle,
    Person,
    collect,
    enrol,
    write,
    zipped,
)
from helpers.students import configure, contents, run

pytestmark = pytest.mark.slow
ONE, TWO, ABSENT = PEOPLE = [Person(1), Person(8), Person(20)]
ALL = SYSTEMS | {"Moodle flat": Moodle("_"), "Moodle old": Moodle("_/")}
JUNK = {"__MACOSX/._a.ipynb": "", ".DS_Store": "", "x/.ipynb_checkpoints/a.ipynb": ""}


@pytest.fixture
def enrolled(new_course):
    def make(system):
        enrol(course := new_course(), ALL[system], PEOPLE)
        return course, ALL[system]

    return make


def held(course, student):
    files = contents(course / "submitted" / student / LESSON)
    return {path.as_posix(): content.decode() for path, content in files.items()}


def kept(course):
    return {c.decode() for p, c in contents(course / "grading").items() if p.name == FILE}


@pytest.mark.parametrize("system", ALL)
def test_files_reach_their_students_and_the_rest_are_listed(system, enrolled):
    course, lms = enrolled(system)
    configure(course, 'c.DLHelpers.timezone = "Europe/Paris"')
    handins = [Handin(ONE, "one"), Handin(ONE, "aid", "my_aid.py"), Handin(TWO, "two", time=LATE)]
    stranger = lms.files([Handin(Person(33), "stranger")])
    said = collect(course, lms, PEOPLE, handins, JUNK | stranger).output
    timed = system.split()[0] in ("Moodle", "Blackboard")  # no time is invented for the others
    time = {"timestamp.txt": "2027-01-30 14:30:00 UTC"} if timed else {}
    assert held(course, lms.id(ONE)) == {FILE: "one", "my_aid.py": "aid"} | time
    assert held(course, lms.id(TWO))[FILE] == "two"
    assert len(list((course / "submitted").iterdir())) == 2
    assert system.split()[0] in said and next(iter(stranger)) in said
    assert "Unmatched files: 1." in said
    assert f"Students with no file:\n  {lms.id(ABSENT)} " in said
    if system.split()[0] in ("Canvas", "Moodle"):
        assert f"Late, says {system.split()[0]}:\n  {lms.id(TWO)}\n" in said


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_later_attempt_replaces_an_earlier_one_which_is_kept(system, enrolled):
    course, lms = enrolled(system)
    first, second = Handin(ONE, "first"), Handin(ONE, "second", time=ON_TIME + timedelta(hours=2))
    collect(course, lms, PEOPLE, [first, Handin(TWO, "two")])
    assert "1 replaced" in collect(course, lms, PEOPLE, [second]).output
    before = contents(course / "submitted")
    assert "1 unchanged" in collect(course, lms, PEOPLE, [second]).output
    if system != "plain":  # which has no order but that of collecting
        assert "1 older" in collect(course, lms, PEOPLE, [first]).output
    assert contents(course / "submitted") == before
    assert (held(course, lms.id(ONE))[FILE], held(course, lms.id(TWO))[FILE]) == ("second", "two")
    assert kept(course) == {"first"}


@pytest.mark.parametrize(
    ("system", "name"), [("Blackboard", FILE), ("Canvas", f"{LESSON}-1.ipynb")]
)
def test_of_two_attempts_in_one_archive_the_latest_counts(system, name, enrolled):
    course, lms = enrolled(system)
    collect(course, lms, PEOPLE, [Handin(ONE, "second", name, LATE), Handin(ONE, "first")])
    assert held(course, lms.id(ONE))[FILE] == "second"
    assert kept(course) == {"first"}


def test_a_student_cannot_supply_their_own_time(enrolled):
    course, lms = enrolled("Canvas")
    collect(course, lms, PEOPLE, [Handin(ONE, "one"), Handin(ONE, "2020-01-01", "timestamp.txt")])
    assert held(course, ONE.canvas) == {FILE: "one", "_timestamp.txt": "2020-01-01"}


def test_a_folder_of_files_named_after_students(enrolled):
    course, _ = enrolled("plain")
    (folder := course.parent / "inbox").mkdir()
    for name in (ONE.matriculation, f"{TWO.matriculation}_{LESSON}", "Untitled"):
        write(folder / f"{name}.ipynb", name)
    assert "Untitled.ipynb: neither" in run("collect", course, LESSON, folder).output
    assert held(course, ONE.matriculation) == {FILE: ONE.matriculation}
    assert held(course, TWO.matriculation).keys() == {FILE}


@pytest.mark.parametrize("system", ["Canvas", "Blackboard"])
def test_an_archive_that_was_unpacked_gives_the_same(system, enrolled):
    course, lms = enrolled(system)
    collect(course, lms, PEOPLE, [Handin(ONE, "one")])
    shutil.unpack_archive(course.parent / "submissions.zip", course.parent / "unpacked" / "inner")
    assert "1 unchanged" in run("collect", course, LESSON, course.parent / "unpacked").output


def test_moodle_needs_this_assignments_worksheet(enrolled):
    course, lms = enrolled("Moodle")
    archive = zipped(course.parent / "a.zip", lms.files([Handin(ONE, "one")]))
    assert "--worksheet" in run("collect", course, LESSON, archive, status=1).output
    swapped = lms.sheet([TWO]).replace(TWO.participant, ONE.participant)
    for text, said in [
        (lms.sheet([TWO]), "is not in this worksheet"),
        (swapped, f"participant {ONE.participant} is {TWO.first}"),
        (lms.sheet(PEOPLE) + "Total,3", "Row 5 is no participant's"),
        (lms.roster(PEOPLE), "not a grading worksheet"),
    ]:
        sheet = write(course.parent / "w.csv", text)
        assert (
            said in run("collect", course, LESSON, archive, "--worksheet", sheet, status=1).output
        )
    assert not contents(course / "submitted")


def test_a_translated_worksheet_serves_and_its_times_are_not_guessed(enrolled):
    course, lms = enrolled("Moodle")
    archive = zipped(course.parent / "a.zip", lms.files([Handin(ONE, "one")]))
    sheet = write(
        course.parent / "w.csv",
        "ID,Name,E-Mail,Status,Bewertung,Bestwertung,Änderbar,Abgabezeit,Bewertungszeit\n"
        f'Teilnehmer/in{ONE.participant},{ONE.first} {ONE.last},{ONE.email},Abgegeben,,"100,00",Ja,'
        '"Samstag, 30. Januar 2027, 15:30",-\n',
    )
    assert "in English" in run("collect", course, LESSON, archive, "--worksheet", sheet).output
    assert held(course, ONE.matriculation) == {FILE: "one"}


def test_moodles_drafts_are_named(enrolled):
    course, lms = enrolled("Moodle")
    handins = [Handin(ONE, "one"), Handin(TWO, "two")]
    archive = zipped(course.parent / "a.zip", lms.files(handins))
    text = lms.sheet(PEOPLE, handins).replace("Submitted for grading", "Draft (not submitted)", 1)
    sheet = write(course.parent / "w.csv", text)
    said = run("collect", course, LESSON, archive, "--worksheet", sheet).output
    assert f"never submitted, and will be graded all the same: {ONE.matriculation}." in said


def test_an_archive_that_does_not_say_its_names_are_utf8(enrolled):
    course, lms = enrolled("Moodle")
    handins = [Handin(ONE, "one")]
    (name,) = lms.files(handins)
    assert not name.isascii()
    stand_in = "x" * len(name.encode())
    archive = zipped(course.parent / "a.zip", {stand_in: "one"})
    archive.write_bytes(archive.read_bytes().replace(stand_in.encode(), name.encode()))
    sheet = write(course.parent / "w.csv", lms.sheet(PEOPLE, handins))
    run("collect", course, LESSON, archive, "--worksheet", sheet)
    assert held(course, ONE.matriculation)[FILE] == "one"


def test_canvass_user_is_told_from_other_numbers_in_a_name(enrolled):
    course, _ = enrolled("Canvas")
    files = {
        f"lab_2_LATE_{ONE.canvas}_9003_{FILE}": "a group's",
        f"{TWO.last}_{TWO.canvas}_{ONE.canvas}_7_{FILE}": "an attachment's number",
        f"lab_{ONE.canvas}_{ABSENT.canvas}_9005_{FILE}": "either's",
    }
    said = run("collect", course, LESSON, zipped(course.parent / "a.zip", files)).output
    assert held(course, ONE.canvas) == {FILE: "a group's"}
    assert held(course, TWO.canvas) == {f"7_{FILE}": "an attachment's number"}
    assert "Canvas ids of two students" in said and f"Late, says Canvas:\n  {ONE.canvas}" in said


def link():
    entry = zipfile.ZipInfo("007001/link")
    entry.external_attr = stat.S_IFLNK << 16
    return entry


@pytest.mark.parametrize("entry", ["../out", "a/../../out", "/out", "..\\out", "C:\\out", link()])
def test_an_entry_that_points_outside_is_refused(entry, enrolled):
    course, lms = enrolled("plain")
    said = collect(course, lms, PEOPLE, [Handin(ONE, "one")], {entry: "x"}, status=1).output
    assert "is refused" in said
    assert not contents(course / "submitted") and not list(course.parent.rglob("out"))


@pytest.mark.parametrize(("limit", "value"), [("LARGEST_ARCHIVE", 1000), ("MOST_ENTRIES", 1)])
def test_an_archive_past_a_limit_is_refused(limit, value, enrolled, monkeypatch):
    course, lms = enrolled("plain")
    monkeypatch.setattr(archives, limit, value)
    said = collect(course, lms, PEOPLE, [Handin(ONE, "1"), Handin(TWO, "2" * 1000)], status=1)
    assert "more than the limit" in said.output
    assert not contents(course / "submitted")


@pytest.mark.parametrize("damage", [lambda b: b[:-40], lambda b: b.replace(b"two", b"owt")])
def test_a_damaged_archive_changes_nothing(damage, enrolled):
    course, lms = enrolled("plain")
    with zipfile.ZipFile(path := course.parent / "a.zip", "w") as archive:
        for name, content in lms.files([Handin(ONE, "one"), Handin(TWO, "two")]).items():
            archive.writestr(name, content)
    path.write_bytes(damage(path.read_bytes()))
    assert "not a whole zip" in run("collect", course, LESSON, path, status=1).output
    assert not contents(course / "submitted")


def test_without_a_roster_it_says_so(new_course):
    said = collect(new_course(), SYSTEMS["Canvas"], PEOPLE, [Handin(ONE, "one")], status=1)
    assert "run course roster first" in said.output
