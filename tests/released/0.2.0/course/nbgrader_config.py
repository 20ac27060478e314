"""nbgrader reads this file when it is run in this folder, and so does dlhelpers course."""

import os
import sysconfig
from pathlib import Path

c = get_config()  # noqa: F821

c.CourseDirectory.course_id = "dlhelpers"
c.CourseDirectory.root = str(Path(__file__).resolve().parent)
c.Exchange.root = str(Path(__file__).resolve().parent / "exchange")

# Due dates, and the times that an LMS gives without a zone, are in this one.
c.DLHelpers.timezone = "Europe/Paris"

# What one submission may use in dlhelpers course grade.
c.DLHelpers.seconds_per_exercise = 30
c.DLHelpers.seconds_per_submission = 300
c.DLHelpers.memory_mb = 2048
c.DLHelpers.processes = 8
c.DLHelpers.output_characters = 100000
c.DLHelpers.file_mb = 100

# Demonstrations, training runs and widgets earn no points, so grading skips them.
c.Execute.skip_cells_with_tag = "dlhelpers-demo"

# A test cell that a learner has deleted is put back.
c.OverwriteCells.add_missing_cells = True

# The gradebook needs alembic, which is not on PATH unless the environment was activated.
os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), os.environ.get("PATH", "")])
