"""How many straight pieces depth and width can draw."""

from random import Random

from ..catalogue import topic
from ..drill import Drill, Mistake

MOST_PIECES = 1024
SETTING = "A ReLU network has one input and a linear output."


@topic("Pieces from depth and width", after="06_depth_vs_width")
def pieces(rng: Random) -> Drill:
    return rng.choice([_folded, _folded, _shallow, _units_for_sawtooth])(rng)


def _folded(rng: Random) -> Drill:
    sizes = [(w, d) for w in (2, 3, 4, 5, 6, 8, 10) for d in range(2, 11) if w**d <= MOST_PIECES]
    width, depth = rng.choice(sizes)
    settings = [
        f"{SETTING} Each of its {depth} hidden layers has {width} units, and folds the interval "
        f"from 0 to 1 onto itself in {width} straight pieces.",
        f"A layer of {width} ReLU units draws a zigzag of {width} pieces, each of which runs the "
        f"whole way between 0 and 1. You send the interval from 0 to 1 through "
        f"{depth} such layers, one after another.",
    ]
    return Drill(
        prompt=f"{rng.choice(settings)} How many pieces are in the sawtooth that comes out?",
        value=width**depth,
        working=f"Each piece sweeps the whole interval, so the next layer folds it into {width} "
        f"again. After {depth} layers there are ${width}^{{{depth}}} = {width**depth}$ pieces, "
        f"from only {width * depth} units.",
        mistakes=[
            Mistake(
                "layers_added",
                width * depth,
                "the layers' pieces added",
                "A layer folds every piece that it is given. Width adds, but depth multiplies.",
            ),
            Mistake(
                "power_swapped",
                depth**width,
                "depth and width swapped",
                "The width is the factor, and the depth says how often it is applied.",
            ),
            Mistake(
                "corners_for_pieces",
                width**depth - 1,
                "corners counted in place of pieces",
                "There is one more piece than there are corners.",
            ),
        ],
        given={"ask": "folded", "width": width, "depth": depth},
    )


def _shallow(rng: Random) -> Drill:
    width = rng.randint(3, 16)
    return Drill(
        prompt=f"{SETTING} Its only hidden layer has {width} units. Over the whole number line, "
        "how many straight pieces can its graph have, at most?",
        value=width + 1,
        working=f"Each unit bends the graph at one place, where its sum crosses 0. So there are at "
        f"most {width} corners, and they cut the line into {width + 1} pieces.",
        mistakes=[
            Mistake(
                "corners_for_pieces",
                width,
                "corners counted in place of pieces",
                "A single ReLU has one corner, and already two pieces.",
            ),
            Mistake(
                "two_pieces_each",
                2 * width,
                "two pieces counted for each unit",
                "The units' graphs are added, not laid end to end. Each splits one piece in two.",
            ),
            Mistake(
                "width_multiplies",
                2**width,
                "a doubling for each unit",
                "Units side by side all read the same input, so none can fold another's pieces.",
            ),
        ],
        given={"ask": "shallow", "width": width},
    )


def _units_for_sawtooth(rng: Random) -> Drill:
    folds = rng.randint(3, 10)
    return Drill(
        prompt=f"{SETTING} Each of its hidden layers has two units, and folds the interval from 0 "
        f"to 1 once. How many hidden units does it take to draw a sawtooth of {2**folds} pieces?",
        value=2 * folds,
        working=f"Each fold doubles the pieces, and ${2**folds} = 2^{{{folds}}}$. That makes "
        f"{folds} layers of two units, {2 * folds} in all.",
        mistakes=[
            Mistake(
                "layers_for_units",
                folds,
                "layers counted in place of units",
                "That is the number of folds, and each takes two units.",
            ),
            Mistake(
                "unit_per_corner",
                2**folds - 1,
                "a unit for each corner",
                "A single layer would need that many. Here each layer doubles what it is given.",
            ),
        ],
        given={"ask": "units", "pieces": 2**folds},
    )
