"""A table as X and Y, with the names that go with them."""

from os import PathLike

from dlhelpers.reference.arrays import Array

from .schema import Schema


class Dataset(tuple[Array, Array]):
    """The pair X, Y that `load_csv` returns."""

    schema: Schema
    features: list[str]  # the name of each row of X
    classes: list[str]  # the name of each class in Y; empty if the target is a number
    target: str
    groups: Array  # (m,): a number for each example, which the examples of one group share
    skipped_rows: list[int]  # those that skip_incomplete left out, as a spreadsheet numbers them

    def read_new(
        self, path: str | PathLike[str], *, decimal: str | None = None, encoding: str = "utf-8-sig"
    ) -> Array:
        """Read rows that need have no target. Returns X, with the same features as this table's.

        Columns are matched by name, in any order, and any others are ignored.
        """
        X, _ = self.schema.read(path, decimal, encoding)
        return X
