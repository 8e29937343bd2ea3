"""Packs Python for the site. Compiling source is most of a start, so it is done here, once."""

import importlib
import importlib.util
import marshal
import sys
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

SOURCE, TARGET = Path("/source"), Path("/target")
LEFT_OUT = {"__pycache__", "cli", "compat", "scan"}
UNCHECKED = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
"""The header of byte code that is used without a look at its source."""


def write(archive: ZipFile, name: str, content: bytes, *, compiled: bool) -> None:
    if compiled:
        content = UNCHECKED + marshal.dumps(compile(content, name, "exec", dont_inherit=True))
        name += "c"
    # With no date, the same sources give the same bytes, and visitors' copies stay good.
    archive.writestr(ZipInfo(name), content, ZIP_DEFLATED, 9)


def pack_unshuffle() -> None:
    kernels = TARGET / "libkernels.so"
    with ZipFile(TARGET / "unshuffle.zip", "w") as archive:
        write(archive, f"unshuffle/engine/{kernels.name}", kernels.read_bytes(), compiled=False)
        for path in sorted((SOURCE / "unshuffle").rglob("*")):
            if path.is_file() and not LEFT_OUT & set(path.parts):
                name = str(path.relative_to(SOURCE))
                write(archive, name, path.read_bytes(), compiled=path.suffix == ".py")
    kernels.unlink()


def pack_library() -> None:
    """The modules that the app imports are compiled. The rest stay as source, which is smaller."""
    sys.dont_write_bytecode = True
    sys.path.append(str(SOURCE))
    importlib.import_module("unshuffle.app.browser")
    library = next(path for path in sys.path if path.endswith(".zip"))
    used = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    with ZipFile(library) as old, ZipFile(TARGET / "python_stdlib.zip", "w") as new:
        for name in old.namelist():
            write(new, name, old.read(name), compiled=f"{library}/{name}" in used)


pack_unshuffle()
pack_library()
