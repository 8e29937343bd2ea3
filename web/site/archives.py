"""Imports from the archives that pack.py makes. It is added to the site's standard library.

Modules stay in memory, since finding and reading files would be most of an import under Pyodide.
Data files and shared libraries are written out, where their modules expect them.
"""

import marshal
import sys
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType

from pyodide.ffi import JsBuffer

ROOT = "/packages"


class Importer:
    def __init__(self, modules: dict[str, bytes]) -> None:
        """`modules` has the byte code for each source file's path."""
        self._modules = {f"{ROOT}/{path}": code for path, code in modules.items()}

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        stem = f"{ROOT}/{name.replace('.', '/')}"
        for origin, folders in ((f"{stem}.py", None), (f"{stem}/__init__.py", [stem])):
            if origin in self._modules:
                spec = ModuleSpec(name, self, origin=origin)
                spec.submodule_search_locations, spec.has_location = folders, True
                return spec
        return None

    def create_module(self, spec: ModuleSpec) -> None:
        """None asks for an ordinary module."""

    def exec_module(self, module: ModuleType) -> None:
        exec(marshal.loads(self._modules[module.__spec__.origin]), vars(module))


def unpack(archive: JsBuffer) -> dict[str, bytes]:
    """Writes out the files, and returns the modules."""
    modules, files = marshal.loads(archive.to_bytes())
    for name, content in files.items():
        path = Path(ROOT, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    return modules


def install(archive: JsBuffer) -> None:
    sys.meta_path.insert(0, Importer(unpack(archive)))
