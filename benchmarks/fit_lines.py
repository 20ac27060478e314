"""Fit the tables by which the search for the line judges edits and mends, to slips/tuning.

    python benchmarks/fit_lines.py

It rewrites dlhelpers/checking/locating/tables/, and takes about half an hour on two cores.
"""

import json
import zlib
from collections import Counter
from multiprocessing import Pool
from pathlib import Path
from unittest.mock import patch

import numpy as np
from fit_choices import Choices
from fit_examples import choice_of_mend, choices_of_edit, tree_of
from lines import Measurement, read_answers, report_verdicts

from dlhelpers.checking.locating import explanations, idioms, judge, likelihood, tables

FOLDS = 4
LEAST_COUNT = 2  # of an idiom
EDIT_SHRINKAGE, LEAST_EDIT_WEIGHT, MEND_SHRINKAGE = 0.7, 0.3, 1.0


def fold_of(answer):
    """Answers that were mended alike stay together."""
    return zlib.crc32(answer["mended"].encode()) % FOLDS


def idiom_counts(answers):
    right = {answer["mended"] for answer in answers}
    counts = Counter(x for source in right for x in idioms.pairings_in(tree_of(source)))
    table = {}
    for (family, setting, what), count in counts.items():
        if count >= LEAST_COUNT:
            table.setdefault(family, {}).setdefault(setting, {})[what] = count
    return table


def edit_weights(answers):
    """One table without each fold, and last one from all the answers."""
    with Pool() as pool:
        found = pool.map(choices_of_edit, answers, chunksize=8)
    folds = np.array([fold_of(x) for x, own in zip(answers, found, strict=True) for _ in own])
    choices = Choices([choice for own in found for choice in own])
    return [
        choices.weights(folds != k, EDIT_SHRINKAGE, LEAST_EDIT_WEIGHT) for k in range(FOLDS + 1)
    ]


def searches(answers, weights):
    """Each answer is searched with tables that have not seen it, as a learner's will be."""
    searched = []
    for fold in range(FOLDS):
        own = [answer for answer in answers if fold_of(answer) == fold]
        counts = idiom_counts([answer for answer in answers if fold_of(answer) != fold])
        with Pool(initializer=_use, initargs=(weights[fold], counts)) as pool:
            searched += zip(own, pool.map(choice_of_mend, own, chunksize=2), strict=True)
    return searched


def _use(weights, counts):
    patch.object(likelihood, "WEIGHTS", weights).start()
    patch.object(judge, "IDIOMS", idioms.Idioms(counts)).start()


def mend_weights(searched):
    """One table without each fold, and last one from all. A weight is a doubt, so it is negated."""
    folds = np.array([fold_of(answer) for answer, found in searched if found])
    choices = Choices([found[0] for _, found in searched if found])
    fitted = [choices.weights(folds != k, MEND_SHRINKAGE) for k in range(FOLDS + 1)]
    return [{sign: 0 - weight for sign, weight in weights.items()} for weights in fitted]


def blamed_with(weights, options, lines):
    doubts = [sum(weights[sign] * x for sign, x in option.signs.items()) for option in options]
    return tuple(explanations.sure_lines(lines, doubts))


def write(name, table):
    text = json.dumps(table, indent=0, sort_keys=True, ensure_ascii=False)
    Path(tables.__file__).with_name(f"{name}.json").write_text(text + "\n", "utf-8")


def main():
    answers = read_answers(Path(__file__).with_name("slips") / "tuning")
    for_edits = edit_weights(answers)
    searched = searches(answers, for_edits)
    for_mends = mend_weights(searched)
    write("idioms", idiom_counts(answers))
    write("edits", for_edits[-1])
    write("mends", for_mends[-1])
    print(f"Cross-validated, in {FOLDS} folds:")
    report_verdicts(
        [
            Measurement(answer, blamed_with(for_mends[fold_of(answer)], *found) if found else ())
            for answer, found in searched
        ]
    )


if __name__ == "__main__":
    main()
