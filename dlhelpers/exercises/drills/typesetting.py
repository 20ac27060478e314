"""Numbers, sums, matrices and tables, written as the lessons write them."""

from collections.abc import Iterable, Sequence

import numpy as np


def number(value: float) -> str:
    """Without an exponent, a trailing zero or the noise of floating point."""
    return np.format_float_positional(round(value, 10) + 0.0, trim="-")


def term(value: float) -> str:
    """A number that follows a sign, and so needs brackets if it is negative."""
    return f"({number(value)})" if value < 0 else number(value)


def added(values: Iterable[float]) -> str:
    return " + ".join(number(value) for value in values).replace("+ -", "- ")


def times(*values: float) -> str:
    return r" \cdot ".join(term(value) for value in values)


def dot(left: Sequence[float], right: Sequence[float]) -> str:
    """A sum of products, written out."""
    return " + ".join(times(*pair) for pair in zip(left, right, strict=True))


def vector(values: Iterable[float]) -> str:
    return f"({', '.join(number(value) for value in values)})"


def matrix(rows: Iterable[Iterable[float]]) -> str:
    body = r" \\ ".join(" & ".join(number(value) for value in row) for row in rows)
    return rf"\begin{{bmatrix}} {body} \end{{bmatrix}}"


def of_layer(symbol: str, l: int) -> str:
    return f"{symbol}^{{[{l}]}}"


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def listed(items: Iterable[object]) -> str:
    *others, last = map(str, items)
    return f"{', '.join(others)} and {last}" if others else last


def table(heading: Sequence[object], *rows: Sequence[object]) -> str:
    """A Markdown table whose first column names the rows."""
    rule = [":--"] + ["--:"] * (len(heading) - 1)
    return "\n".join(f"| {' | '.join(map(str, row))} |" for row in [heading, rule, *rows])
