"""The ways in which one expression may be a slip of the pen for another."""

import ast
import difflib
import itertools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from .brackets import regroupings
from .edit import LIKELY, POSSIBLE, RARE, USUAL, Option
from .gists import Kind
from .traces import Form, Trace
from .trees import called_name, changed, expression, own_parts, placed

_ARITHMETIC = [
    (ast.Add, ast.Sub),
    (ast.Mult, ast.Div),
    (ast.Div, ast.FloorDiv),
    (ast.FloorDiv, ast.Mod),
    (ast.Mult, ast.MatMult),
    (ast.Mult, ast.Pow, ast.BitXor),
    (ast.BitAnd, ast.BitOr, ast.Add),
]
_COMPARISONS = [
    (ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq),
    (ast.Is, ast.IsNot, ast.Eq, ast.NotEq),
    (ast.In, ast.NotIn),
]
_REDUCTIONS = "sum mean max min argmax argmin std var prod any all median"
_CONFUSED = [
    family.split()
    for family in (
        _REDUCTIONS,
        "max min maximum minimum",
        "argmin nanargmin",
        "min nanmin",
        "exp log log10 log2 sqrt square tanh tan abs sign",
        "dot multiply outer divide add subtract",
        "zeros ones eye empty",
        "zeros_like ones_like zeros ones copy",
        "rand randn random standard_normal",
        "normal uniform integers",
        "permutation shuffle choice sort argsort unique",
        "vstack hstack concatenate",
        "floor ceil round int float",
        "append extend",
        "keys values items",
        "size ndim shape",
        "reshape transpose repeat tile",
        "diff cumsum diag trace",
        "len sum max min",
        "zip enumerate range reversed sorted list",
    )
]
# For each kind of value, what is often left off it, and then what is left off now and then.
_FUNCTIONS = "1 / __; __ ** 2; np.sqrt(__); np.exp(__); np.log(__)"
_LEFT_OFF: dict[Kind, tuple[str, str]] = {
    "array": (
        "__.T; -__; __[0]; __.ravel(); __.reshape(-1, 1); __.reshape(1, -1)",
        f"{_FUNCTIONS}; 1 - __; __ * 2; __ / 2; __.sum(); __.mean(); __.sum(axis=0); __.item(); "
        "__ > 0; __ > 0.5; ~__; abs(__); __[1:]; __[:-1]; __[-1]; __[:, 0]; __.astype(float); "
        "__.astype(int); np.maximum(__, 0); np.unique(__); len(__); __.size; np.nan_to_num(__); "
        "np.where(__ == 0, 1, __); __.shape",
    ),
    "float": (
        "-__; 1 - __; __ * 2; __ / 2; round(__)",
        f"{_FUNCTIONS}; int(__); abs(__); __ + 1; __ - 1; [__]",
    ),
    "int": (
        "__ + 1; __ - 1",
        "__ * 2; __ // 2; -__; np.sqrt(__); [__]; __, 1; 1, __; str(__); range(__)",
    ),
    "flag": ("not __", "int(__)"),
    "text": ("int(__)", "__[1:]; __[0]; __.lower(); __.upper(); [__]"),
    "sequence": (
        "__[0]; __[1]; __[1:]; __[:-1]",
        "__[-1]; __[::-1]; len(__); np.array(__); [__]; tuple(__); range(len(__)); sum(__); "
        "__[1:-1]; sorted(__); enumerate(__)",
    ),
    "dict": ("__.items(); __.values()", "len(__); list(__)"),
    "other": ("list(__); list(__)[::-1]", "list(__)[1:]; list(__)[:-1]; __()"),
}
_COPIES: dict[Kind, tuple[str, ...]] = {
    "array": ("__.copy()",),
    "sequence": ("list(__)",),
    "dict": ("dict(__)", "__import__('copy').deepcopy(__)"),
}
FOR_BEING_IDLE = 0.25  # a variable that nothing reads was probably meant to be read
_NUMERIC = ("array", "float", "int")
MOST_COUNTERS = 12
_SISTER_KEYS = str.maketrans("WbAZ", "bWZA")
_PARTS = ("1:", ":-1", "::-1", "-2::-1")
_OPTIONS = ("axis=0", "axis=1", "keepdims=True", "axis=0, keepdims=True", "axis=1, keepdims=True")


@dataclass(frozen=True)
class Vocabulary:
    """What an edit may bring into one function."""

    trace: Trace
    variables: dict[str, Kind | None]
    functions: Sequence[str]
    constants: Sequence[object]  # the solution's and the learner's own
    keywords: Sequence[str]  # as the solution passes them: "ddof=1"
    idle: Sequence[str]  # variables that are filled, and never used
    helpers: Sequence[str]  # the learner's own
    shapes: Sequence[str]  # those that the learner asks for: "X.shape"
    phrases: Mapping[Form, Sequence[str]]  # what the learner has written: "costs[-1]"
    results: int  # how many the solution returns

    def of_kind(self, *kinds: str) -> list[str]:
        return [name for name, kind in self.variables.items() if kind is None or kind in kinds]


def options_for(node: ast.expr, words: Vocabulary) -> Iterator[Option]:
    """For an expression whose value is used."""
    match node:
        case ast.Constant():
            yield from _constants(node, words)
        case ast.Name():
            yield from _names(node, words)
        case ast.BinOp() | ast.UnaryOp() | ast.BoolOp() | ast.Compare():
            yield from _operators(node)
            if isinstance(node, ast.Compare):
                pairs = itertools.combinations(words.of_kind("int")[:MOST_COUNTERS], 2)
                yield from ((RARE, f"{a} == {b}") for a, b in pairs)
        case ast.Call():
            yield from _calls(node, words)
            yield from _arguments(node, words)
        case ast.Attribute(value, attr):
            yield USUAL, value
            if attr == "T":
                yield from _layouts(value)
            elif words.trace.kind(node) == "other":
                yield USUAL, "__()"
            yield from ((USUAL, changed(node, attr=other)) for other in _confused_with(attr))
        case ast.Subscript(value):
            yield LIKELY, value
            yield from swapped_indices(node)
            yield from _unfiltered(node, words)
            yield from _other_parts(node)
        case ast.IfExp(_, body, orelse):
            yield USUAL, changed(node, body=orelse, orelse=body)
            yield from ((POSSIBLE, body), (POSSIBLE, orelse))
        case ast.Tuple(items) | ast.List(items):
            for cost, new in rearranged(items, words, node.lineno):
                yield cost, changed(node, elts=new)
            yield from ((LIKELY, item) for item in items[:2])
        case ast.Slice():
            yield from _slices(node, words)
            return
    yield from regroupings(node)
    yield from ((USUAL - FOR_BEING_IDLE, name) for name in words.idle if _may_be(node, name, words))
    if not isinstance(node, ast.Constant | ast.Starred):
        yield from _additions(node, words)


def _may_be(node: ast.expr, name: str, words: Vocabulary) -> bool:
    is_numeric = {words.trace.kind(node), words.variables.get(name)} <= set(_NUMERIC)
    return is_numeric or words.trace.kind(node) == words.variables.get(name)


def options_for_function(node: ast.expr, words: Vocabulary) -> Iterator[Option]:
    """For what is called."""
    match node:
        case ast.Name(name):
            others = [*_confused_with(name), *words.functions]
            yield from ((USUAL, other) for other in others if other != name)
            yield from ((USUAL, f"np.{x}") for x in (name, *_confused_with(name)) if hasattr(np, x))
        case ast.Attribute(value, name):
            others = _confused_with(name)
            if ast.unparse(value) in ("np", "numpy") and not hasattr(np, name):
                others += difflib.get_close_matches(name, np.__all__)
                yield from ((USUAL, f"np.{part}.{name}") for part in ("random", "linalg"))
            yield from ((USUAL, changed(node, attr=other)) for other in others)
            if ast.unparse(value) == "math":
                yield USUAL, f"np.{name}"


def rearranged(
    items: list[Any], words: Vocabulary, line: int
) -> Iterator[tuple[float, list[ast.expr]]]:
    """The items in another order, or with one fewer or one more."""
    if len(items) > 5:
        return
    orders = itertools.permutations(items) if len(items) <= 3 else _swaps(items)
    yield from ((USUAL, list(order)) for order in orders if list(order) != items)
    for place in range(len(items)):
        yield LIKELY, items[:place] + items[place + 1 :]
    for place, extra in itertools.product(range(len(items) + 1), ["1", "0", *words.variables]):
        cost = LIKELY if place in (0, len(items)) and extra == "1" else POSSIBLE
        yield cost, [*items[:place], expression(extra, line), *items[place:]]


def _swaps(items: list[Any]) -> Iterator[list[Any]]:
    for i, j in itertools.combinations(range(len(items)), 2):
        swapped = list(items)
        swapped[i], swapped[j] = items[j], items[i]
        yield swapped


def _confused_with(name: str) -> list[str]:
    others = (other for family in _CONFUSED if name in family for other in family)
    return [other for other in dict.fromkeys(others) if other != name]


def akin(operator: ast.AST) -> Iterator[tuple[float, Any]]:
    """The operators that may have been meant."""
    families: Any = _COMPARISONS if isinstance(operator, ast.cmpop) else _ARITHMETIC
    others = {other: USUAL for family in families if type(operator) in family for other in family}
    if isinstance(operator, ast.operator):
        others = dict.fromkeys((ast.Add, ast.Sub, ast.Mult, ast.Div), LIKELY) | others
    yield from ((cost, other()) for other, cost in others.items() if other is not type(operator))


def _operators(node: Any) -> Iterator[Option]:
    match node:
        case ast.BinOp(left, op, right):
            yield from ((cost, changed(node, op=other)) for cost, other in akin(op))
            if not isinstance(op, ast.Add | ast.Mult):
                yield USUAL, changed(node, left=right, right=left)
            else:  # which matters for texts and lists
                yield POSSIBLE, changed(node, left=right, right=left)
            yield from ((LIKELY, left), (LIKELY, right))
            a, b = f"({ast.unparse(left)})", f"({ast.unparse(right)})"
            if isinstance(op, ast.Mult | ast.MatMult):
                yield from _products(a, b)
                if isinstance(left, ast.List) and len(left.elts) == 1:  # one object, many times
                    yield LIKELY, f"list({ast.unparse(left.elts[0])} for _ in range({b}))"
            elif isinstance(op, ast.Add):
                yield POSSIBLE, f"{a}, {b}"
            elif isinstance(op, ast.Div | ast.FloorDiv):
                yield POSSIBLE, f"-(-{a} // {b})"
        case ast.UnaryOp(op, operand):
            yield USUAL, operand
            if isinstance(op, ast.Not | ast.USub):
                yield LIKELY, changed(node, op=ast.Invert())
        case ast.BoolOp(op, values):
            yield USUAL, changed(node, op=ast.Or() if isinstance(op, ast.And) else ast.And())
            for sign in (" & ", " | "):
                yield USUAL, sign.join(f"({ast.unparse(value)})" for value in values)
            yield from ((POSSIBLE, value) for value in values)
        case ast.Compare(left, [op], [right]):
            yield from ((cost, changed(node, ops=[other])) for cost, other in akin(op))
            yield POSSIBLE, left
            if isinstance(op, ast.Eq):
                yield LIKELY, f"({ast.unparse(left)}) & ({ast.unparse(right)})"
            if "nan" in ast.unparse(right):
                yield from ((USUAL, f"{no}np.isnan({ast.unparse(left)})") for no in ("", "~"))


def _products(a: str, b: str) -> Iterator[Option]:
    yield LIKELY, f"{a} * {b}"
    for first, second in ((a, b), (b, a)):
        for left, right in itertools.product(_either_way(first), _either_way(second)):
            yield POSSIBLE, f"{left} @ {right}"


def _either_way(matrix: str) -> tuple[str, str]:
    return matrix, f"{matrix}.T"


def _constants(node: ast.Constant, words: Vocabulary) -> Iterator[Option]:
    value = node.value
    near: list[object] = []
    if isinstance(value, bool):
        near = [not value]
    elif isinstance(value, int | float):
        near = [value + 1, value - 1, -value, 0, 1, -1]
        near += [value * 10, value / 10] if isinstance(value, float) else []
        near += [1 / value] if isinstance(value, float) and value else []
        yield from ((LIKELY, "np.inf"), (POSSIBLE, "np.sqrt(__)"))
        parent = words.trace.program.parents[node]
        cost = USUAL if isinstance(parent, ast.Subscript) else LIKELY
        yield from ((cost, name) for name in words.of_kind("int", "float"))
        is_argument = isinstance(parent, ast.Call)
        yield from ((LIKELY if is_argument else POSSIBLE, name) for name in words.of_kind("array"))
        yield from ((POSSIBLE, f"__ * {name}") for name in words.of_kind("array"))
    elif isinstance(value, str):
        near = [value.lower(), value.upper(), value[1:], value.translate(_SISTER_KEYS)]
        yield from ((LIKELY, name) for name in words.of_kind("text"))
        if isinstance(words.trace.program.parents[node], ast.BoolOp | ast.If | ast.IfExp):
            yield from ((USUAL, f"{name} == __") for name in words.of_kind("text"))
        if "{" in value:
            yield USUAL, f"f{value!r}"
        for name in words.of_kind("int"):
            yield LIKELY, f"{value[:-1]!r} + str({name})"
            yield POSSIBLE, f"__ + str({name})"
    else:
        yield from ((POSSIBLE, name) for name in words.variables)
    is_text = isinstance(value, str)
    used = [other for other in words.constants if isinstance(other, str) == is_text]
    costs = dict.fromkeys(used, USUAL if is_text else LIKELY) | dict.fromkeys(near, USUAL)
    yield from ((cost, changed(node, value=new)) for new, cost in costs.items() if new != value)


def _names(node: ast.Name, words: Vocabulary) -> Iterator[Option]:
    kind, parent = words.trace.kind(node), words.trace.program.parents[node]
    for name, other in words.variables.items():
        if name != node.id:
            is_numeric = kind in _NUMERIC and other in _NUMERIC
            yield (USUAL if kind in (None, other) else LIKELY if is_numeric else POSSIBLE), name
    if isinstance(getattr(parent, "op", None), ast.Invert):
        for source in words.trace.program.assignments_to(node):  # positions, and not a mask
            masks = (part for part in own_parts(source) if isinstance(part, ast.Compare))
            yield from ((USUAL / 2, ast.unparse(mask)) for mask in masks)
    if node.id not in words.variables:
        yield USUAL, repr(node.id)
        yield from ((LIKELY, name) for name in words.functions if name != node.id)
    if isinstance(parent, ast.AugAssign):  # a total in place of a count
        yield LIKELY, "1"
    if kind in (None, "int", "float") or isinstance(parent, ast.Assign):
        yield from ((POSSIBLE, number) for number in ("0", "1", "-1"))
    if kind == "text":
        texts = (text for text in words.constants if isinstance(text, str))
        yield from ((POSSIBLE, repr(text)) for text in texts)


def _calls(node: ast.Call, words: Vocabulary) -> Iterator[Option]:
    name, inputs = called_name(node), list(node.args)
    if isinstance(node.func, ast.Attribute) and words.trace.kind(node.func.value) != "other":
        inputs.insert(0, node.func.value)
    yield from ((LIKELY, given) for given in inputs[:2])
    if name in ("dot", "matmul", "multiply", "outer") and len(inputs) == 2:
        yield from _products(*(f"({ast.unparse(given)})" for given in inputs))
    if name in ("maximum", "sign"):  # a ReLU in place of its slope
        yield from ((LIKELY, f"({ast.unparse(given)}) > 0") for given in inputs)
    if name == "len" and inputs:
        for size in ("shape[1]", "size"):
            yield USUAL, f"({ast.unparse(inputs[0])}).{size}"
    if name in ("reshape", "ravel", "flatten", "squeeze", "transpose") and inputs:
        yield from _layouts(inputs[0])
    if name == "update" and len(inputs) == 2:  # it returns None, as the next does
        yield USUAL, " | ".join(f"({ast.unparse(given)})" for given in inputs)
    if name == "append" and len(inputs) == 2:
        yield USUAL, f"[*({ast.unparse(inputs[0])}), {ast.unparse(inputs[1])}]"
        yield LIKELY, "({}).insert(0, {})".format(*map(ast.unparse, inputs))
    if name == "zip":
        yield LIKELY, changed(node, func=expression("__import__('itertools').product", node.lineno))
        for each in ("({})[0]", "({}).T"):
            yield LIKELY, f"zip({', '.join(each.format(ast.unparse(x)) for x in inputs)})"
    if name == "range" and len(inputs) <= 3:
        *_, start, stop = "0", *(f"({ast.unparse(given)})" for given in inputs[:2])
        for ends in ("1, {1}", "{1}", "{0} + 1, {1} + 1", "{0} - 1, {1} - 1", "{0}, {1}, -1"):
            yield LIKELY, f"range({ends.format(start, stop)})"


def _layouts(array: ast.expr) -> Iterator[Option]:
    for layout in ("T", "ravel()", "reshape(-1, 1)", "reshape(1, -1)"):
        yield LIKELY, f"({ast.unparse(array)}).{layout}"


def _unfiltered(node: ast.Subscript, words: Vocabulary) -> Iterator[Option]:
    """A mask drops entries, where they should have kept their places."""
    if words.trace.kind(node.slice) == "array":
        for blank in ("0", "np.inf"):
            yield LIKELY, f"np.where({ast.unparse(node.slice)}, {ast.unparse(node.value)}, {blank})"


def _other_parts(node: ast.Subscript) -> Iterator[Option]:
    """One entry may stand for the rest, a column or the best; and one end for the other."""
    whole, index = f"({ast.unparse(node.value)})", ast.unparse(node.slice)
    if isinstance(node.slice, ast.Slice):
        yield from ((LIKELY, f"{whole}[{part}]") for part in _PARTS if part != index)
    elif index.lstrip("-").isdigit():
        for form in ("{}[{}:]", "{}[:{}]", "{}[:, {}]", "min({})", "max({})"):
            yield POSSIBLE, form.format(whole, index)


def swapped_indices(node: ast.Subscript) -> Iterator[Option]:
    """table[i][j] for table[j][i]."""
    if isinstance(inner := node.value, ast.Subscript):
        yield USUAL, changed(node, value=changed(inner, slice=node.slice), slice=inner.slice)


def _arguments(node: ast.Call, words: Vocabulary) -> Iterator[Option]:
    args, line = node.args, node.lineno
    for cost, new in rearranged(args, words, line):
        yield cost, changed(node, args=new)
    if len(args) > 1:
        yield USUAL, changed(node, args=[placed(ast.Tuple(args, ast.Load()), line)])
    if len(args) == 1 and called_name(node) in ("zeros", "ones"):
        yield USUAL, changed(node, args=[expression("__, 1", line, args[0])])
    if len(args) == 1 and called_name(node) == "normal":
        yield USUAL, changed(node, args=[expression("0", line), *args])
    if called_name(node) == "integers":
        yield USUAL, changed(node, keywords=[*node.keywords, *_keywords("endpoint=True", line)])
    if len(args) == 1:
        yield LIKELY, changed(node, args=[placed(ast.Starred(args[0], ast.Load()), line)])
    if args and called_name(node) in ("normal", "uniform", "integers"):
        size = placed(ast.keyword("size", args[-1]), line)
        yield LIKELY, changed(node, args=args[:-1], keywords=[size])
    for keyword in node.keywords:
        yield LIKELY, changed(node, keywords=[k for k in node.keywords if k is not keyword])
    reduces = called_name(node) in [*_REDUCTIONS.split(), "norm", "concatenate"]
    for option in dict.fromkeys([*(_OPTIONS if reduces else ()), *words.keywords]):
        added = _keywords(option, line)
        kept = [k for k in node.keywords if k.arg not in {new.arg for new in added}]
        yield (USUAL if reduces else LIKELY), changed(node, keywords=kept + added)


def _keywords(text: str, line: int) -> list[ast.keyword]:
    return list(expression(f"f({text})", line).keywords)


def _slices(node: ast.Slice, words: Vocabulary) -> Iterator[Option]:
    for end in ("lower", "upper", "step"):
        if getattr(node, end):
            yield USUAL, changed(node, **{end: None})
        else:
            for number in ("1", "-1"):
                yield USUAL, changed(node, **{end: expression(number, node.lineno)})
    yield LIKELY, changed(node, lower=node.upper, upper=node.lower)
    yield LIKELY, changed(node, upper=node.step, step=node.upper)
    if not (node.lower or node.upper):
        yield from ((POSSIBLE, index) for index in ("0", *words.of_kind("int", "array")))
        counts = [*words.of_kind("int"), *(f"{name}.size" for name in words.of_kind("array"))]
        yield from ((LIKELY, f"np.arange({count})") for count in counts)


def _additions(node: ast.expr, words: Vocabulary) -> Iterator[Option]:
    """A step that was left out."""
    trace = words.trace
    kind, parent = trace.kind(node), trace.program.parents[node]
    if kind is None:
        return
    often, sometimes = _LEFT_OFF[kind]
    yield from ((LIKELY, template) for template in often.split("; "))
    yield from ((POSSIBLE, template) for template in sometimes.split("; "))
    is_whole = isinstance(parent, ast.stmt)
    is_stored = isinstance(parent, ast.Assign | ast.Tuple) or called_name(parent) == "append"
    yield from ((LIKELY if is_stored else POSSIBLE, copy) for copy in _COPIES.get(kind, ()))
    yield from ((POSSIBLE, f"{helper}(__)") for helper in words.helpers)
    if kind in _NUMERIC:
        for name, sign in itertools.product(words.of_kind(*_NUMERIC), "*/+-"):
            is_awaited = name in words.idle and sign in "*/"
            yield (POSSIBLE if is_whole else RARE) - is_awaited, f"__ {sign} {name}"
    if kind == "int":
        yield from _counting(node, parent, words)
    if kind in ("array", "sequence", "dict"):
        yield from ((POSSIBLE, f"__[{name}]") for name in words.of_kind("int", "text"))
    texts = [text for text in words.constants if isinstance(text, str)]
    if kind == "text":
        yield from ((POSSIBLE, f"{text!r} + __") for text in texts)
    if kind == "sequence" and is_whole:
        yield from ((POSSIBLE, f"__ + [{text!r}]") for text in texts)
    is_short = isinstance(parent, ast.Return) and words.results > 1
    if (is_short and not isinstance(node, ast.Tuple)) or called_name(parent) == "append":
        for name in words.variables:
            cost = LIKELY if is_short else POSSIBLE
            yield from ((cost, f"__, {name}"), (cost, f"{name}, __"))
    if kind == "array" and isinstance(node, ast.Name):
        for pair in words.of_kind("sequence"):
            yield from ((POSSIBLE, f"{pair}[{place}]") for place in (0, 1))
        if is_whole or isinstance(parent, ast.Tuple):
            for chosen in words.of_kind("array"):
                yield from ((LIKELY, f"__[:, {chosen}]"), (POSSIBLE, f"__[{chosen}]"))
    if isinstance(node, ast.Name | ast.Subscript | ast.Attribute | ast.Call):
        yield from ((POSSIBLE, phrase) for phrase in words.phrases.get(trace.form(node), ()))
    if kind in ("array", "float") and is_whole and not isinstance(node, ast.Name):
        entries = words.phrases.get(("float", 0), ())
        yield from ((RARE, f"__ {sign} {entry}") for entry in entries for sign in "*-")
    if kind == "array" and is_whole:
        yield from ((POSSIBLE, f"__.reshape({shape})") for shape in words.shapes)
    if kind == "array":
        yield from ((RARE, f"{function}(__)") for function in words.functions)
    if not isinstance(node, ast.Name):
        for name, other in words.variables.items():
            if other == kind:
                yield (LIKELY if isinstance(node, ast.Subscript) else POSSIBLE), name


def _counting(node: ast.expr, parent: ast.AST, words: Vocabulary) -> Iterator[Option]:
    """For a whole number: off by one, from the wrong counter or end, or one index of two."""
    is_an_index = isinstance(parent, ast.Compare | ast.Subscript | ast.FormattedValue)
    if is_an_index or called_name(parent) in ("range", "str"):
        yield from ((USUAL, "__ + 1"), (USUAL, "__ - 1"))
    is_shifted = isinstance(node, ast.BinOp) and ast.unparse(node.right) == "1"
    for name in words.of_kind("int"):
        if name != getattr(node, "id", ""):
            yield from ((LIKELY if is_shifted else POSSIBLE, f"{name} {x} 1") for x in "+-")
        if isinstance(parent, ast.stmt | ast.Subscript):
            yield from ((POSSIBLE, f"{name} - (__){shift}") for shift in ("", " + 1", " - 1"))
        if isinstance(parent, ast.Subscript):
            yield from ((POSSIBLE, f"__, {name}"), (POSSIBLE, f"{name}, __"))
    yield from ((POSSIBLE, f"{name}[__]") for name in words.of_kind("array", "sequence"))
