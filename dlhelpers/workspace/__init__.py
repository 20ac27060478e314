"""What a lesson calls: the learner's earlier answers, questions, help and progress."""

from .course_map import progress, summary
from .help import offer_help
from .installation import check_installation
from .own_work import Mine, bring_in
from .questions import ask, review

__all__ = ["Mine", "ask", "bring_in", "check_installation", "progress", "review", "summary"]

offer_help()  # every lesson of every version imports this package
