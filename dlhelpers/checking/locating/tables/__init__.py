"""What the search has learnt from labelled answers. `benchmarks/fit_lines.py` writes these."""

import json
from importlib.resources import files
from typing import Any


def table(name: str) -> Any:
    return json.loads((files(__name__) / f"{name}.json").read_text("utf-8"))
