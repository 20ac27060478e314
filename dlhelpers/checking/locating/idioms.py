"""What usually goes with what in right code: a `variance` is seldom a square root, say.

A true mend makes an answer read more like right code, and a false one often makes a name lie.
The table counts the right programs that have each pairing.
"""

import ast
import math
from collections import Counter
from collections.abc import Iterator, Mapping
from statistics import fmean

from .doubts import Signs
from .tables import table
from .trees import is_read, names_read, outermost, own_parts, words_in

Pairing = tuple[str, str, str]  # its family, a setting, and what is found there
FAMILIES = ("nesting", "use", "definition", "ingredient", "source")
BENEFIT_OF_THE_DOUBT = 0.5  # added to each count


class Idioms:
    def __init__(self, counts: Mapping[str, Mapping[str, Mapping[str, int]]]) -> None:
        self._counts = counts
        self._totals: Counter[tuple[str | None, ...]] = Counter()
        for family, settings in counts.items():
            for setting, found in settings.items():
                for what, count in found.items():
                    for key in ((setting, None), (None, what), (None, None)):
                        self._totals[family, *key] += count

    def affinity(self, pairing: Pairing) -> float:
        """The logarithm of how much commoner it is than chance would make it."""
        family, setting, what = pairing
        totals, seen = self._totals, self._counts[family].get(setting, {}).get(what, 0)
        share = (totals[family, None, what] + BENEFIT_OF_THE_DOUBT) / totals[family, None, None]
        by_chance = totals[family, setting, None] * share
        return math.log((seen + BENEFIT_OF_THE_DOUBT) / (by_chance + BENEFIT_OF_THE_DOUBT))

    def signs(self, before: Counter[Pairing], after: Counter[Pairing]) -> Signs:
        signs = {}
        for change, pairings in (("new", after - before), ("lost", before - after)):
            for family in FAMILIES:
                if found := [self.affinity(x) for x in pairings if x[0] == family]:
                    signs[f"{change} {family}"] = fmean(found)
                    signs[f"{change} {family}, oddest"] = min(0, *found)
                    signs[f"{change} {family}, aptest"] = max(0, *found)
            echoes = (x for x in pairings if x[0] == "source" and x[1] == x[2])
            signs[f"{change} echo"] = any(echoes)  # as in `flat_labels = labels.ravel()`
        return signs


IDIOMS = Idioms(table("idioms"))


def pairings_in(tree: ast.AST) -> Counter[Pairing]:
    return Counter(pairing for node in ast.walk(tree) for pairing in _pairings(node))


def _pairings(node: ast.AST) -> Iterator[Pairing]:
    for slot, part in _slots(node):
        yield "nesting", slot, outermost(part)
        if isinstance(part, ast.Name) and is_read(part) and part.id != "np":
            yield from (("use", word, slot) for word in words_in(part.id))
    match node:
        case ast.Assign([ast.Name(name), *_], value):
            parts = (x for x in own_parts(node) if is_read(x) and not isinstance(x, ast.Name))
            ingredients = sorted(set(map(outermost, parts)))
            sources = sorted({word for read in names_read(value) for word in words_in(read)})
            for word in words_in(name):
                yield from (("source", word, source) for source in sources)
                yield "definition", word, outermost(value)
                yield from (("ingredient", word, ingredient) for ingredient in ingredients)


def _slots(node: ast.AST) -> Iterator[tuple[str, ast.AST]]:
    for field, value in ast.iter_fields(node):
        for place, part in enumerate(value if isinstance(value, list) else [value]):
            if isinstance(part, ast.expr | ast.keyword) and field != "func":
                yield f"{outermost(node)} {place if field == 'args' else field}", part
