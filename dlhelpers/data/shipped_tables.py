"""The real tables that come with the course. Each has its licence and credit beside it."""

from pathlib import Path

_HERE = Path(__file__).parent

EXAMPLE_TABLE = _HERE / "wine.csv"  # the target is "cultivar"
CONCRETE_TABLE = _HERE / "concrete.csv"  # "strength"
TUMOUR_TABLE = _HERE / "tumours.csv"  # "diagnosis"
