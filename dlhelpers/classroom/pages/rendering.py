"""Fill in a template. Every value is escaped, and the page may load and run nothing."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from ..export import decimal

LONGEST_HIGHLIGHTED = 20_000


def render(template: str, **values: object) -> str:
    return _environment().get_template(template).render(values)


def label(grade_id: str) -> str:
    return "Written answer" if grade_id.startswith("written_") else grade_id.removeprefix("check_")


def _python(code: str) -> str:
    if len(code) > LONGEST_HIGHLIGHTED:
        return code
    return Markup(highlight(code, PythonLexer(), HtmlFormatter(nowrap=True)))


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"decimal": decimal, "label": label, "python": _python}
    return environment
