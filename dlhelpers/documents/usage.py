"""Which of a notebook's names one statement uses, and how. Nothing is run."""

import ast
import sys
from dataclasses import dataclass, field

from .magics import RUN_FILE, WRITE_FILE

# Things that statements share, and that have no name in Python.
ANY_NAME = "<any name>"
FILES = "<files>"

LOOK_UP_BY_TEXT = {"eval", "exec", "globals", "vars"}

_LIBRARIES = {"dlhelpers", "numpy", "scipy", "matplotlib", "IPython", *sys.stdlib_module_names}
_LIBRARIES -= {"sys", "site"}  # these two decide what later imports find
_READ_FILES = {"open", "load", "loadtxt", "genfromtxt", "read_text", "read_bytes", RUN_FILE}
_WRITE_FILES = {"write", "write_text", "write_bytes", "save", "savez", "savetxt", "dump"}
_WRITE_FILES |= {"mkdir", "makedirs", WRITE_FILE}
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


@dataclass
class Usage:
    binds: set[str] = field(default_factory=set)  # by any means, `del` included
    alters: set[str] = field(default_factory=set)  # as in table[key] = ... or thing.part = ...
    reads: set[str] = field(default_factory=set)
    calls: set[str] = field(default_factory=set)  # of a method, its own name
    defines: set[str] = field(default_factory=set)  # with def
    declared: set[str] = field(default_factory=set)  # as global
    imports: bool = False
    # What the functions that it defines will do when they are called:
    later_reads: set[str] = field(default_factory=set)
    later_changes: set[str] = field(default_factory=set)
    later_calls: set[str] = field(default_factory=set)

    @property
    def needs(self) -> set[str]:
        return self.reads | self.later_reads | self.later_changes


def module_state(module: str) -> str:
    """The name for what is inside a module, which all that is imported from it shares."""
    return f"<module {module}>"


def usage_of(*nodes: ast.AST) -> Usage:
    usage = Usage()
    waiting = list(nodes)
    while waiting:
        waiting += _note(waiting.pop(), usage)
    if usage.calls & _READ_FILES:
        usage.reads.add(FILES)
    if usage.calls & _WRITE_FILES:
        usage.alters.add(FILES)
    return usage


def holds_no_state(node: ast.stmt) -> bool:
    """Tell whether what this binds stays the same however it is used."""
    match node:
        case ast.Import() | ast.ImportFrom():
            return _modules(node) <= _LIBRARIES
        case ast.FunctionDef(decorator_list=[], args=arguments):
            defaults = filter(None, [*arguments.defaults, *arguments.kw_defaults])
            return all(isinstance(default, ast.Constant) for default in defaults)
        case ast.Assign(value=ast.Constant() | ast.Lambda()):
            return True
        case ast.Try(body=body):
            return all(map(holds_no_state, body))
    return False


def _note(node: ast.AST, usage: Usage) -> list[ast.AST]:
    """Add what this node itself does. Returns its parts that run in the same scope."""
    match node:
        case ast.Name(name, ast.Load()):
            usage.reads.add(name)
            return []
        case ast.Constant():
            return []
        case ast.Name(name) | ast.ExceptHandler(name=str(name)):
            usage.binds.add(name)
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name)):
            usage.calls.add(name)
        case (
            ast.Attribute(ctx=ast.Store() | ast.Del()) | ast.Subscript(ctx=ast.Store() | ast.Del())
        ):
            usage.alters |= _root(node)
        case ast.AugAssign(ast.Name(name)):
            usage.reads.add(name)
        case ast.MatchAs(name=str(name)) | ast.MatchStar(str(name)):
            usage.binds.add(name)
        case ast.Global(names):
            usage.declared.update(names)
        case ast.Import() | ast.ImportFrom():
            _note_import(node, usage)
        case ast.FunctionDef() | ast.AsyncFunctionDef():
            usage.binds.add(node.name)
            usage.defines.add(node.name)
            _note_function(node.args, usage_of(*node.body), usage)
            return [node.args, *node.decorator_list, *filter(None, [node.returns])]
        case ast.Lambda():
            _note_function(node.args, usage_of(node.body), usage)
            return [node.args]
        case ast.ClassDef():
            usage.binds.add(node.name)
            _note_block(usage_of(*node.body), set(), usage)
            return [*node.bases, *node.keywords, *node.decorator_list]
        case _ if isinstance(node, _COMPREHENSIONS):
            variables = usage_of(*(loop.target for loop in node.generators)).binds
            inner = usage_of(*ast.iter_child_nodes(node))
            usage.binds |= inner.binds - variables
            _note_block(inner, variables, usage)
            return [node.generators[0].iter]
    return list(ast.iter_child_nodes(node))


def _note_import(node: ast.Import | ast.ImportFrom, usage: Usage) -> None:
    usage.imports = True
    for alias in node.names:
        name = (alias.asname or alias.name).partition(".")[0]
        usage.binds.add(ANY_NAME if name == "*" or "__future__" in _modules(node) else name)
    for module in _modules(node) - _LIBRARIES:
        usage.reads |= {module_state(module), FILES}


def _note_function(arguments: ast.arguments, body: Usage, usage: Usage) -> None:
    parameters = {node.arg for node in ast.walk(arguments) if isinstance(node, ast.arg)}
    local = (parameters | body.binds) - body.declared
    usage.later_reads |= (body.reads | body.later_reads) - local
    usage.later_changes |= (body.declared | body.alters | body.later_changes) - local
    usage.later_calls |= body.calls


def _note_block(block: Usage, local: set[str], usage: Usage) -> None:
    """A class's body or a comprehension runs at once, and has names of its own."""
    usage.reads |= block.reads - local
    usage.calls |= block.calls
    usage.later_reads |= block.later_reads - local
    usage.later_changes |= block.later_changes - local


def _modules(node: ast.Import | ast.ImportFrom) -> set[str]:
    names = [a.name for a in node.names] if isinstance(node, ast.Import) else [node.module or ""]
    return {name.partition(".")[0] for name in names}


def _root(node: ast.AST) -> set[str]:
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return {node.id} if isinstance(node, ast.Name) else set()
