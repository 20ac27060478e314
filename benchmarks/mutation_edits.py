"""Make the mutants of a function: copies of its source, each changed in one place."""

import ast
import copy
import random

from dlhelpers.lessons.stubs import head_and_body

SEED, RENAMINGS = 0, 25

OPERATORS = {
    ast.Add: [ast.Sub, ast.Mult],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div, ast.Add, ast.MatMult],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.FloorDiv: [ast.Div, ast.Mult],
    ast.MatMult: [ast.Mult],
    ast.Pow: [ast.Mult],
    ast.Mod: [ast.FloorDiv],
    ast.BitAnd: [ast.BitOr],
    ast.And: [ast.Or],
    ast.Gt: [ast.Lt, ast.GtE],
    ast.GtE: [ast.LtE, ast.Gt],
    ast.Lt: [ast.Gt, ast.LtE],
    ast.LtE: [ast.GtE, ast.Lt],
    ast.Eq: [ast.NotEq],
}
WORDS = {
    "maximum": ["minimum", "max"],
    "minimum": ["maximum"],
    "max": ["min"],
    "min": ["max"],
    "argmax": ["argmin"],
    "argmin": ["argmax"],
    "all": ["any"],
    "sum": ["mean"],
    "mean": ["sum"],
    "std": ["var"],
    "zeros": ["ones"],
    "ones": ["zeros"],
    "standard_normal": ["random"],
    "uniform": ["normal"],
    "unique": ["sort"],
    "exp": ["log"],
    "log": ["log2"],
    "log2": ["log"],
    "log10": ["log"],
    "sqrt": ["abs"],
    "round": ["int"],
    "relu": ["sigmoid"],
    "sigmoid": ["relu"],
    "W": ["b", "w"],
    "b": ["W"],
    "validation_cost": ["cost"],
}


def is_word(node):
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


def replacements(node):
    """Yield the nodes that one slip could turn this one into."""

    def changed(**fields):
        return type(node)(**vars(node) | fields)

    def other_operators(op):
        return [other() for other in OPERATORS.get(type(op), [])]

    match node:
        case ast.BinOp(left, op, right):
            yield from (changed(op=other) for other in other_operators(op))
            yield from (changed(left=right, right=left), left, right)
        case ast.BoolOp(op, values):
            yield from (changed(op=other) for other in other_operators(op))
            yield from values
        case ast.Compare(ops=[op]):
            yield from (changed(ops=[other]) for other in other_operators(op))
        case ast.UnaryOp(operand=operand) | ast.Attribute(value=operand, attr="T"):
            yield operand
        case ast.Attribute(attr=word):
            yield from (changed(attr=other) for other in WORDS.get(word, []))
        case ast.Name(id="min" | "max" | "round" as word):
            yield from (changed(id=other) for other in WORDS[word])
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(int(value) | float(value)):
            yield from map(ast.Constant, (value + 1, value - 1))
            if 0 < value < 1:
                yield ast.Constant(2 * value)
        case ast.Constant(str(word)):
            yield from map(ast.Constant, WORDS.get(word, []))
        case ast.Dict(values=words) if all(map(is_word, words)):
            for place in range(len(words)):
                for other in words:
                    if other.value != words[place].value:
                        yield changed(values=[*words[:place], other, *words[place + 1 :]])
        case ast.Tuple(elts=[first, second, *rest]):
            yield changed(elts=[second, first, *rest])
        case ast.Call(args=[first, second, *rest]):
            yield changed(args=[second, first, *rest])
        case ast.AugAssign(op=op):
            yield from (changed(op=other) for other in other_operators(op))
            yield ast.Pass()
        case ast.Assign() | ast.Expr() | ast.Return():
            yield ast.Pass()


def renamings(function, nodes):
    """Pair each use of a local variable with each of the others."""
    names = [node for node in nodes if isinstance(node, ast.Name)]
    local = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    local |= {argument.arg for argument in function.args.args}
    return [
        (name, ast.Name(other, ast.Load()))
        for name in names
        if name.id in local and isinstance(name.ctx, ast.Load)
        for other in sorted(local - {name.id, "_"})
    ]


def mutants(solution):
    """Every single slip, and a seeded sample of the ways to use the wrong variable."""
    function = ast.parse("\n".join(head_and_body(solution))).body[0]
    del function.body[0]  # the docstring
    nodes = [node for statement in function.body for node in ast.walk(statement)]
    slips = [(node, new) for node in nodes for new in replacements(node)]
    wrong_variables = renamings(function, nodes)
    slips += random.Random(SEED).sample(wrong_variables, min(RENAMINGS, len(wrong_variables)))
    trees = (copy.deepcopy(function, {id(node): new}) for node, new in slips)
    sources = {ast.unparse(ast.fix_missing_locations(tree)) for tree in trees}
    return sorted(sources - {ast.unparse(function)})
