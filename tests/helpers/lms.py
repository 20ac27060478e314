"""Stand in for Canvas, Moodle and Blackboard: the files that each hands out for one class."""

import csv
import io
import re
import unicodedata
import zipfile
from dataclasses import dataclass
from datetime import datetime

from helpers.students import run

LESSON = "03_forward"
FILE = f"{LESSON}.ipynb"
FIRST = ["Ada", "José", "Zoë", "Li", "Anne Marie", "Øystein"]
LAST = ["Test", "O'Example", "van der Probe", "Müller-Muster", "Ejemplo", "样本"]
ON_TIME, LATE = datetime(2027, 1, 30, 15, 30), datetime(2027, 2, 2, 9, 5)


@dataclass(frozen=True)
class Person:
    number: int

    first = property(lambda self: FIRST[self.number % len(FIRST)])
    last = property(lambda self: LAST[self.number // len(FIRST) % len(LAST)])
    login = property(lambda self: f"s_{self.number:02}")
    email = property(lambda self: f"{self.login}@example.org")
    matriculation = property(lambda self: f"00{7000 + self.number}")
    canvas = property(lambda self: str(500 + self.number))
    participant = property(lambda self: str(9100 - self.number))


@dataclass(frozen=True)
class Handin:
    who: Person
    content: str
    name: str = FILE
    time: datetime = ON_TIME

    late = property(lambda self: self.time >= LATE)


def as_csv(rows, **dialect):
    csv.writer(text := io.StringIO(), **dialect).writerows(rows)
    return text.getvalue()


def rows_of(content):
    return list(csv.reader(io.StringIO(content.removeprefix("\ufeff"))))


def write(path, text):
    path.write_bytes(text.encode())
    return path


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


class Canvas:
    maximum, column, first_row = 20, 6, 2

    def id(self, who):
        return who.canvas

    def roster(self, people):
        return self.sheet(people)

    def sheet(self, people, handins=(), grades=None):
        header = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]
        rows = [[*header, "Quiz (71)", f"{LESSON} (72)", "Current Score"]]
        rows.append(["    Points Possible", "", "", "", "", "5.00", "20.00", "(read only)"])
        for p in people:
            known = [f"{p.last}, {p.first}", p.canvas, p.matriculation, p.login, "A"]
            rows.append([*known, "4.50", (grades or {}).get(p, ""), "90.00"])
        return as_csv(rows, lineterminator="\n")

    def files(self, handins):
        def name(h):
            plain = re.sub(r"\W", "", (h.who.last + h.who.first).lower())
            attachment = f"{h.time:%m%d%H}{h.who.number:02}".lstrip("0")
            return f"{plain}_{'LATE_' * h.late}{h.who.canvas}_{attachment}_{h.name}"

        return {name(h): h.content for h in handins}


class Moodle:
    maximum, column, first_row = 100, 4, 1

    def __init__(self, joint="/"):
        self.joint = joint

    def id(self, who):
        return who.matriculation

    def roster(self, people):
        rows = [[p.first, p.last, p.matriculation, "", p.email] for p in people]
        return as_csv(
            [["First name", "Last name", "ID number", "Department", "Email address"], *rows]
        )

    def sheet(self, people, handins=(), grades=None):
        header = "Identifier,Full name,Email address,Status,Grade,Maximum Grade,"
        header += "Grade can be changed,Last modified (submission),Last modified (grade)"
        rows, latest = [header.split(",")], {h.who: h for h in handins}
        for p in people:
            status, time = "No submission", "-"
            if handin := latest.get(p):
                status = "Submitted for grading" + " - 1 day 16 hours late" * handin.late
                time = f"{handin.time:%A, %d %B %Y, %I:%M %p}"
            known = [f"Participant {p.participant}", f"{p.first} {p.last}", p.email, status]
            rows.append([*known, (grades or {}).get(p, ""), "100.00", "Yes", time, "-"])
        return "\ufeff" + as_csv(rows)

    def files(self, handins):
        def name(h):
            whose = unicodedata.normalize("NFD", f"{h.who.first} {h.who.last}").replace("'", "")
            return f"{whose}_{h.who.participant}_assignsubmission_file{self.joint}{h.name}"

        return {name(h): h.content for h in handins}


class Blackboard:
    maximum, column, first_row = 50, 6, 1

    def id(self, who):
        return who.login

    def roster(self, people):
        return self.sheet(people)

    def sheet(self, people, handins=(), grades=None):
        header = [
            "Last Name",
            "First Name",
            "Username",
            "Student ID",
            "Last Access",
            "Availability",
        ]
        rows = [[*header, f"{LESSON} [Total Pts: 50 Score] |81234"]]
        for p in people:
            known = [p.last, p.first, p.login, p.matriculation, "2027-01-30 15:31:02", "Yes"]
            rows.append([*known, (grades or {}).get(p, "Needs Grading")])
        return "\ufeff" + as_csv(rows, quoting=csv.QUOTE_ALL)

    def files(self, handins):
        files = {}
        for h in handins:
            attempt = f"Week_3 lab_{h.who.login}_attempt_{h.time:%Y-%m-%d-%H-%M-%S}"
            files |= {f"{attempt}_{h.name}": h.content, f"{attempt}.txt": "A receipt."}
        return files


class Plain:
    maximum, column, first_row = 10, 2, 1

    def id(self, who):
        return who.matriculation

    def roster(self, people):
        return self.sheet(people)

    def sheet(self, people, handins=(), grades=None):
        rows = [[p.matriculation, f"{p.first} {p.last}", (grades or {}).get(p, "")] for p in people]
        return as_csv([["Student ID", "Name", LESSON], *rows])

    def files(self, handins):
        return {f"{h.who.matriculation}/{h.name}": h.content for h in handins}


SYSTEMS = {"Canvas": Canvas(), "Moodle": Moodle(), "Blackboard": Blackboard(), "plain": Plain()}


def enrol(course, lms, people):
    return run("roster", course, write(course.parent / "roster.csv", lms.roster(people)))


def collect(course, lms, people, handins, extra=None, status=0):
    """Pack these as the LMS does, and collect them."""
    archive = zipped(course.parent / "submissions.zip", lms.files(handins) | (extra or {}))
    sheet = write(course.parent / "sheet.csv", lms.sheet(people, handins))
    options = ["--worksheet", sheet] if isinstance(lms, Moodle) else []
    return run("collect", course, LESSON, archive, *options, status=status)
