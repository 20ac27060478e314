"""Fill in a template. Every value is escaped, and a page loads nothing."""

from functools import cache
from importlib import resources

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from ..export import decimal
from .typesetting import typeset, typeset_line

LONGEST_HIGHLIGHTED = 20_000


def render(template: str, **values: object) -> str:
    return _environment().get_template(template).render(values)


def verbatim(file: str) -> str:
    """A file among the templates, with nothing filled in."""
    return (resources.files(__package__) / "templates" / file).read_text("utf-8")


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
    environment.filters |= {"decimal": decimal, "python": _python}
    environment.filters |= {"typeset": typeset, "typeset_line": typeset_line}
    return environment
