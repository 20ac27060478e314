"""dlhelpers predict."""

import csv
import io
import warnings
from pathlib import Path

import click

from .terminal import FILE, NEW_FILE, encoding_option, explaining, say


@click.command()
@click.argument("model", type=FILE)
@click.argument("table", metavar="CSV", type=FILE)
@click.option("-o", "--output", type=NEW_FILE, help="Write the predictions to this file.")
@click.option("--decimal", type=click.Choice([".", ","]), help="The CSV's decimal mark.")
@encoding_option
def predict(
    model: Path, table: Path, output: Path | None, decimal: str | None, encoding: str
) -> None:
    """Predict each row of CSV with a saved MODEL.

    Prints a CSV of each row's number, as a spreadsheet shows it, and its prediction.
    """
    from dlhelpers.data.tables import as_text
    from dlhelpers.engine import load_model
    from dlhelpers.files import write_atomically

    if output and output.exists() and (output.samefile(model) or output.samefile(table)):
        raise click.UsageError(f"{output} is one of the inputs. Choose another --output.")
    with explaining(ValueError), warnings.catch_warnings(record=True) as doubts:
        predictor = load_model(model)
        X, rows = predictor.schema.read(table, decimal, encoding)
        predictions = predictor.predict(X)
    for doubt in doubts:
        say(f"Warning: {doubt.message}", err=True)

    sheet = io.StringIO()
    writer = csv.writer(sheet, lineterminator="\n")
    writer.writerow(["row", as_text(f"predicted {predictor.target}")])
    for row, value in zip(rows, predictions, strict=True):
        writer.writerow([row, as_text(value) if isinstance(value, str) else value])
    if output is None:
        say(sheet.getvalue().removesuffix("\n"))
        return
    with explaining():
        write_atomically(output, sheet.getvalue().encode("utf-8-sig"))
    say(f"The predictions are in {output}.")
