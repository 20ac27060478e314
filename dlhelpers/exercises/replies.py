"""Read replies as people type them: numbers, shapes, options and names. Nothing is run as code."""

import math
import re
from collections.abc import Sequence
from string import ascii_lowercase

LONGEST_REPLY = 200

_PLAIN_SIGNS = str.maketrans(
    {"−": "-", "–": "-", "—": "-", "×": "x", "⁄": "/", "÷": "/", "≈": "=", "’": "'"}
    | {"，": ",", "（": "(", "）": ")", "½": " 1/2", "¼": " 1/4", "¾": " 3/4"}
    | dict.fromkeys("$`")
)
_COUNTING = "zero one two three four five six seven eight nine ten eleven twelve"
_NUMBER_WORDS = {word: float(n) for n, word in enumerate(_COUNTING.split())} | {"half": 0.5}
# What may follow a number without changing it. "3 million" and "2 thirds" are not 3 and 2.
_UNIT = re.compile(
    r" (hidden )?(layer|unit|parameter|weight|example|piece|iteration|epoch|update|step"
    r"|combination|run|network|time)s?$"
)
_PERCENT = re.compile(r" ?(%|per ?cent)$")


class UnreadableReply(ValueError):  # noqa: N818 - it is no error of the learner's
    """A reply that is not of the form asked for. The message shows the form, never the reply."""


def read_number(text: str, *, percent: bool = False) -> float:
    """The likeliest reading of a number. To mark a reply, try each of its `readings`."""
    return readings(text, percent=percent)[0]


def readings(text: str, *, percent: bool = False) -> tuple[float, ...]:
    """Every number that the text may mean, the likeliest first: "1,024" is 1024 or 1.024.

    "25 %" is 0.25, unless the question asks for a `percent`, when it is 25.
    """
    reply = _UNIT.sub("", _without_label(_tidied(text)))
    reply, percent_signs = _PERCENT.subn("", reply)
    values = _values(reply)
    if percent_signs and not percent:
        values = [value / 100 for value in values]
    finite = tuple(dict.fromkeys(value for value in values if math.isfinite(value)))
    if not finite:
        raise UnreadableReply("Please type one number, such as 12, -0.25 or 1/4.")
    return finite


def read_shape(text: str) -> tuple[int, ...]:
    """An array's shape, from "(3, 5)", "3,5", "3 x 5", "3 by 5" or "(3,)"."""
    reply = _without_label(_tidied(text))
    if reply in ("()", "( )"):
        return ()
    inside = reply.lstrip("([ ").rstrip(")] ").removesuffix(",").strip()
    sizes = re.split(r" ?(?:[,;x*]|by) ?| ", inside)
    if not all(size.isdecimal() for size in sizes):
        raise UnreadableReply("Please type a shape in numbers, such as (2, 3) or 2 x 3.")
    return tuple(int(size) for size in sizes)


def read_option(text: str, options: Sequence[str]) -> int:
    """The index of an option, given by its text or by its letter: "b", "(B)", "b) Too high"."""
    reply = _tidied(text)
    wordings = [_plain(option) for option in options]
    if reply in wordings:
        return wordings.index(reply)
    letters = ascii_lowercase[: len(options)]
    lettered = re.fullmatch(r"(?:option )?\(?([a-z])(?:[).:] ?(.*))?", reply)
    if lettered and lettered[1] in letters:
        index = letters.index(lettered[1])
        if not lettered[2] or lettered[2] == wordings[index]:
            return index
    raise UnreadableReply(f"Please type the letter of one option, from a to {letters[-1]}.")


def read_names(text: str, names: Sequence[str]) -> frozenset[str]:
    """Some of the names, in any order, case and style: "dW1, db[2] and dW_3", "all" or "none"."""
    reply = re.sub(r"[_^\[\]{}()'\"]", "", _tidied(text))
    if reply in ("none", "none of them"):
        return frozenset()
    if reply in ("all", "all of them"):
        return frozenset(names)
    known = {name.lower(): name for name in names}
    reply = re.sub(r"(?<=[a-z]) (?=\d)", "", reply)
    words = set(re.split(r"[ ,;&+]+", reply)) - {"", "and", "only"}
    if not words or not words <= known.keys():
        raise UnreadableReply(f"Please type one or more of {', '.join(names)}, or the word none.")
    return frozenset(known[word] for word in words)


def _tidied(text: str) -> str:
    if len(text) > LONGEST_REPLY:
        raise UnreadableReply(
            f"Please type only the answer, in at most {LONGEST_REPLY} characters."
        )
    return _plain(text)


def _plain(text: str) -> str:
    """In lower case, with keyboard signs, single spaces and no full stop."""
    return " ".join(text.translate(_PLAIN_SIGNS).lower().split()).removesuffix(".")


def _without_label(reply: str) -> str:
    """The result in "L = 3", "2 + 1 = 3" or "about 3"."""
    return re.sub(r"^(about|roughly|shape|~) ?", "", reply.rpartition("=")[2].strip())


def _values(reply: str) -> list[float]:
    if reply in _NUMBER_WORDS:
        return [_NUMBER_WORDS[reply]]
    if reply.startswith("-"):
        return [-value for value in _unsigned(reply[1:].strip())]
    return _unsigned(reply.removeprefix("+").strip())


def _unsigned(reply: str) -> list[float]:
    """The readings of a fraction, a power, or a decimal with or without an exponent."""
    if fraction := re.fullmatch(r"(.+?) ?/ ?(.+)", reply):
        tops, bottoms = _decimals(fraction[1]), _decimals(fraction[2])
        return [top / bottom for top in tops for bottom in bottoms if bottom != 0]
    if power := re.fullmatch(r"([1-9]\d{0,2}) ?(?:\^|\*\*) ?(-?\d{1,2})", reply):
        return [float(power[1]) ** int(power[2])]
    if scientific := re.fullmatch(r"(.+?)(?:e| ?[x*] ?10\^)([+-]?\d{1,3})", reply):
        return [float(f"{digits}e{scientific[2]}") for digits in _spellings(scientific[1])]
    return _decimals(reply)


def _decimals(reply: str) -> list[float]:
    return [float(digits) for digits in _spellings(reply)]


def _spellings(reply: str) -> list[str]:
    """The number as Python spells it, if the point marks decimals and if the comma does."""
    found = []
    for point, separators in ((".", ", '_"), (",", ". '_")):
        whole, _, decimals = reply.partition(point)
        if re.fullmatch(rf"[1-9]\d{{0,2}}([{separators}])\d{{3}}(\1\d{{3}})*", whole):
            whole = re.sub(r"\D", "", whole)
        if (whole + decimals).isdecimal():
            found.append(f"{whole}.{decimals}")
    return found
