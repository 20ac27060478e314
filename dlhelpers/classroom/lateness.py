"""The course's late policy, and what it costs a student in one lesson."""

import json
import math
import re
from dataclasses import asdict, dataclass
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Any

from dlhelpers.files import write_json

from .course import CONFIG_FILE, Course, CourseError

SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86400}


@dataclass(frozen=True)
class Policy:
    percent_per_day: float = 0  # with 0, nbgrader's plug-in decides
    grace_seconds: float = 0

    def __str__(self) -> str:
        cost = "nothing, unless nbgrader_config.py sets a penalty"
        if self.percent_per_day:
            cost = f"{self.percent_per_day:g}% of a lesson's maximum for each day begun"
        grace = f"{self.grace_seconds / 60:g} minutes after " if self.grace_seconds else "at "
        return f"Lateness starts {grace}the due date, and costs {cost}."


def read_policy(per_day: str, grace: str) -> Policy:
    number = r"(\d{1,6}(?:\.\d+)?) *"
    share = re.fullmatch(rf"{number}%|0", per_day.strip())
    if not share or float(share[1] or 0) > 100:
        raise CourseError(f"{per_day!r} is not a share from 0% to 100%. Write it as in 10%.")
    period = re.fullmatch(rf"{number}([smhd])|0", grace.strip())
    if not period:
        raise CourseError(f"{grace!r} is not a length of time. Write it as in 15m, 2h or 1d.")
    return Policy(float(share[1] or 0), float(period[1] or 0) * SECONDS[period[2] or "s"])


def save_policy(course: Course, policy: Policy) -> None:
    write_json(_path(course), asdict(policy))


def load_policy(course: Course) -> Policy:
    path = _path(course)
    try:
        stored = json.loads(path.read_bytes()) if path.exists() else {}
        return Policy(**{name: float(value) for name, value in stored.items()})
    except (ValueError, TypeError, AttributeError) as error:
        raise CourseError(f"{path} is damaged. Set the policy again, with course late.") from error


class Lateness:
    def __init__(self, course: Course, due: datetime | None, own: dict[str, datetime]) -> None:
        """`own` has the dates of the students who were given one."""
        self.due, self.policy = due, load_policy(course)
        self._course, self._own = course, own

    def deadline(self, student: str) -> datetime | None:
        """An extension never brings it forward."""
        return self.due and max(self.due, self._own.get(student, self.due))

    def seconds_late(self, student: str, time: datetime | None) -> float:
        """From the end of the grace period."""
        if not time or not (deadline := self.deadline(student)):
            return 0
        return max(0, (time - deadline).total_seconds() - self.policy.grace_seconds)

    def is_late(self, student: str, time: datetime | None, says_the_lms: bool) -> bool:
        return self.seconds_late(student, time) > 0 if time and self.due else says_the_lms

    def penalty(
        self, student: str, seconds: float, earned: float, maximum: float
    ) -> tuple[float, str]:
        """The points lost, which are never more than those earned, and why."""
        if not seconds:
            return 0, ""
        days = math.ceil(seconds / SECONDS["d"])
        reason = f"{days} {'day' if days == 1 else 'days'} late"
        if percent := self.policy.percent_per_day:
            lost, reason = maximum * days * percent / 100, f"{reason}, at {percent:g}% a day"
        else:
            lost = self._ask_plugin(student, earned, seconds)
        return (min(lost, earned), reason) if lost > 0 else (0, "")

    def _ask_plugin(self, student: str, earned: float, seconds: float) -> float:
        try:
            with self._course.importable():
                return float(self._plugin.late_submission_penalty(student, earned, seconds) or 0)
        except Exception as error:
            raise CourseError(
                f"The late-penalty plug-in that {CONFIG_FILE} names has failed: {error!r}."
            ) from error

    @cached_property
    def _plugin(self) -> Any:
        from nbgrader.preprocessors import AssignLatePenalties

        assigner = AssignLatePenalties(config=self._course.config)
        assigner.init_plugin()
        return assigner.plugin_inst


def _path(course: Course) -> Path:
    return course.root / "grading" / "late.json"
