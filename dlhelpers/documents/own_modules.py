"""The modules that a notebook imports from beside it, or writes with %%writefile.

What it writes is kept in memory, so a file that has been edited since is never overwritten.
"""

import linecache
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.machinery import ModuleSpec
from importlib.util import decode_source
from pathlib import Path, PurePath
from types import ModuleType
from typing import Any

from dlhelpers.checking.namespaces import UNSET, Namespace, patched

_NEVER_SHADOWED = {"dlhelpers", "numpy", *sys.stdlib_module_names}


class OwnModules:
    """It is also the finder and the loader of the written ones, for Python's import system."""

    def __init__(self, folder: Path, disposable: bool) -> None:
        self._folder, self._disposable = folder.absolute(), disposable
        self._search_path = [str(self._folder)]
        self._written: dict[PurePath, str] = {}
        self._sources: dict[str, PurePath | None] = {}  # by module; a folder has none
        self._modules: dict[str, object] = {}

    def write_file(self, arguments: str, text: str) -> None:
        """%%writefile."""
        first, _, rest = arguments.strip().partition(" ")
        appends = first in ("-a", "--append")
        path = PurePath((rest if appends else arguments).strip("\"' "))
        if appends:
            with suppress(FileNotFoundError):
                text = self._read(path) + text
        self._written[path] = text if text.endswith("\n") else f"{text}\n"
        if path.suffix == ".py":
            self._name_modules(path)
        if self._disposable and not path.anchor and ".." not in path.parts:
            (self._folder / path).parent.mkdir(parents=True, exist_ok=True)
            (self._folder / path).write_text(self._written[path], encoding="utf-8")

    def run_file(self, arguments: str, namespace: Namespace) -> None:
        """%run, for a script."""
        words = arguments.split()
        path = PurePath(next(word for word in words if not word.startswith("-")).strip("\"'"))
        path = path if path.suffix else path.with_suffix(".py")
        if "-i" in words:
            self._execute(path, namespace)
            return
        own = {"__name__": "__main__", "__builtins__": namespace["__builtins__"]}
        self._execute(path, own)
        namespace.update(own)

    def has(self, module: str) -> bool:
        top = module.partition(".")[0]
        if top in _NEVER_SHADOWED:
            return False
        return top in self._sources or (self._folder / f"{top}.py").is_file()

    @contextmanager
    def importable(self) -> Iterator[None]:
        """Afterwards, imports find what they found before."""
        if self in sys.meta_path:
            yield
            return
        path = list(sys.path)
        sys.path += self._search_path  # last, so that no file of the learner's shadows a library
        sys.meta_path.insert(0, self)
        try:
            with patched(sys.modules, dict.fromkeys(self._sources, UNSET) | self._modules):
                yield
                self._modules = {n: sys.modules[n] for n in self._sources if n in sys.modules}
        finally:
            sys.meta_path.remove(self)
            self._search_path = [entry for entry in sys.path if entry not in path]
            sys.path[:] = path

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name not in self._sources:
            return None
        loader: Any = self
        spec = ModuleSpec(name, loader)
        spec.submodule_search_locations = [str(self._folder.joinpath(*name.split(".")))]
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        """An ordinary module will do."""

    def exec_module(self, module: ModuleType) -> None:
        if path := self._sources[module.__name__]:
            self._execute(path, vars(module))

    def _name_modules(self, path: PurePath) -> None:
        """lib/tools.py is lib.tools, and it is tools to a notebook that puts lib on the path."""
        parts = path.parent.parts if path.stem == "__init__" else path.with_suffix("").parts
        for start in range(len(parts)):
            if parts[start] not in _NEVER_SHADOWED:
                for end in range(start + 1, len(parts)):
                    self._sources.setdefault(".".join(parts[start:end]), None)
                self._sources[".".join(parts[start:])] = path

    def _read(self, path: PurePath) -> str:
        if path in self._written:
            return self._written[path]
        return decode_source((self._folder / path).read_bytes())

    def _execute(self, path: PurePath, namespace: Namespace) -> None:
        source, filename = self._read(path), f"<{path}>"
        linecache.cache[filename] = (len(source), None, source.splitlines(keepends=True), filename)
        exec(compile(source, filename, "exec"), namespace)
