"""Networks on disk: an .npz with the arrays W1, b1 ... WL, bL, and never a pickle.

A saved model has one more entry, "model": JSON text that says how to use those parameters.
"""

import json
import zipfile
import zlib
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from dlhelpers.files import writing
from dlhelpers.reference.arrays import Parameters
from dlhelpers.reference.requirements import require_parameters

LARGEST = 1_000_000_000  # bytes, unpacked
MODEL_ENTRY = "model"
FORMAT = 1  # of that entry; raise it with any change that an older reader would misread

# zipfile raises RuntimeError for a method that it lacks, and OSError for a wrong offset.
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError, MemoryError)


def save_parameters(path: str | PathLike[str], parameters: Parameters) -> None:
    """Write to exactly this path. An older file stays whole until the new one is complete."""
    require_parameters(parameters)
    _write(path, parameters)


def load_parameters(path: str | PathLike[str]) -> Parameters:
    """Read what `save_parameters` wrote, or the parameters of a saved model."""
    parameters, _ = _read(path)
    return parameters


def write_model(path: str | PathLike[str], parameters: Parameters, details: dict[str, Any]) -> None:
    text = json.dumps({"format": FORMAT, **details}, allow_nan=False)
    _write(path, {**parameters, MODEL_ENTRY: np.array(text)})


def read_model(path: str | PathLike[str]) -> tuple[Parameters, dict[str, Any]]:
    parameters, entry = _read(path)
    if entry is None:
        raise ValueError(
            f"{path} holds only parameters, with no activations, columns or scaling. Read it with "
            "load_parameters. For a whole model, use Predictor(...).save(path)."
        )
    try:
        details = json.loads(str(entry))
        version = details["format"]
        is_newer = version > FORMAT
    except (ValueError, TypeError, KeyError, RecursionError) as error:
        raise ValueError(f"{path} is damaged: its description can't be read.") from error
    if is_newer:
        raise ValueError(
            f"{path} was saved by a newer dlhelpers, in format {version}, and this one reads "
            f"format {FORMAT}. Upgrade dlhelpers."
        )
    return parameters, details


def _write(path: str | PathLike[str], arrays: dict[str, Any]) -> None:
    with writing(Path(path)) as file:
        np.savez(file, **arrays)


def _read(path: str | PathLike[str]) -> tuple[Parameters, object]:
    """The parameters, and the model's entry or None."""
    with Path(path).open("rb") as file:
        try:
            with zipfile.ZipFile(file) as archive:
                if sum(entry.file_size for entry in archive.infolist()) > LARGEST:
                    raise ValueError(f"it unpacks to more than {LARGEST // 10**9} GB.")
                if archive.testzip():  # NumPy would parse a header before its checksum is known
                    raise zipfile.BadZipFile
            file.seek(0)
            with np.load(file, allow_pickle=False) as stored:
                arrays = dict(stored)
            entry = arrays.pop(MODEL_ENTRY, None)
            require_parameters(arrays)
        except _DAMAGE as error:
            raise ValueError(f"{path} is damaged, or is not an .npz file.") from error
        except (ValueError, TypeError) as error:
            raise ValueError(f"{path} does not hold a network's parameters: {error}") from error
    return arrays, entry
