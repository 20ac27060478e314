"""Data in the course's layout: one column for each example."""

from .csv_loading import load_csv
from .dataset import Dataset
from .digits import digit_sums, load_digits
from .photographs import photograph
from .shapes import circles, moons, pinwheel, spirals, waves, xor
from .shipped_tables import CONCRETE_TABLE, EXAMPLE_TABLE, TUMOUR_TABLE
from .splitting import split
from .synthetic import bit_patterns, ripples, speech
from .tables import TableError, TableWarning

__all__ = [
    "CONCRETE_TABLE",
    "EXAMPLE_TABLE",
    "TUMOUR_TABLE",
    "Dataset",
    "TableError",
    "TableWarning",
    "bit_patterns",
    "circles",
    "digit_sums",
    "load_csv",
    "load_digits",
    "moons",
    "photograph",
    "pinwheel",
    "ripples",
    "speech",
    "spirals",
    "split",
    "waves",
    "xor",
]
