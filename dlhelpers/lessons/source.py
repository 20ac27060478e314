"""A lesson's source, split into cells. docs/writing.md describes the format."""

import json
import re
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

SOURCES = Path(__file__).with_name("sources")

_HEADER = re.compile(r"^# %%(.*)$", re.MULTILINE)
_OPTION = re.compile(r'(\w+)=("[^"]*"|\S+)')


@dataclass(frozen=True)
class SourceCell:
    cell_type: str
    options: dict[str, Any]  # from its header, such as id="recap" or points=3
    text: str


def source_of(lesson: str) -> str:
    return (SOURCES / f"{lesson}.py").read_text(encoding="utf-8")


def cells_of(lesson: str) -> tuple[SourceCell, ...]:
    return split_cells(source_of(lesson))


@lru_cache(maxsize=64)
def split_cells(source: str) -> tuple[SourceCell, ...]:
    _before, *parts = _HEADER.split(source)
    headers, bodies = parts[::2], parts[1::2]
    return tuple(_cell(header, body) for header, body in zip(headers, bodies, strict=True))


def _cell(header: str, body: str) -> SourceCell:
    options = {name: json.loads(value) for name, value in _OPTION.findall(header)}
    text = body.strip()
    if "[markdown]" in header:
        return SourceCell(
            "markdown", options, text.removeprefix('r"""').removesuffix('"""').strip()
        )
    return SourceCell("code", options, text)
