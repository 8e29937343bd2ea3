"""Packs Python for the site, as byte code: compiling source would be most of a start.

solvers.archive has `unshuffle` without `scan`. scanner.archive has `scan` and NumPy, and is fetched
when first wanted. archives.py reads both.
"""

import ast
import gzip
import importlib.util
import marshal
import re
import sys
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

SOURCE, HERE, TARGET = Path("/source"), Path("/here"), Path("/target")
UNCHECKED = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
"""The header of byte code that is used without a look at its source."""

NOT_FOR_BROWSERS = re.compile(
    r"__pycache__|unshuffle/(batch/|cli/|compat/|app/(guard|hosting|server)\.py)"
)
UNUSED_NUMPY_PACKAGES = "char|ctypeslib|f2py|fft|polynomial|random|testing"
"""`ma` stays, although the scanner never names it: several of NumPy's functions import it."""
UNUSED_NUMPY = re.compile(
    rf"numpy/({UNUSED_NUMPY_PACKAGES}|_pyinstaller|core|doc)/"
    r"|/(tests|include)/|_core/lib/|_tests\.|_simd|lapack_lite|conftest|\.(pyi|pxd)$"
    r"|dist-info/(?!licenses)"
)
UNUSED_MODULES = (
    "_pydatetime|_pydecimal|_pyio|_pyrepl|argparse|bdb|cProfile|compileall|configparser|dbm|doctest"
    "|email|ftplib|http|imaplib|mailbox|mimetypes|modulefinder|multiprocessing|optparse|pdb"
    "|pickletools|plistlib|poplib|profile|pstats|py_compile|pydoc|smtplib|socketserver|sqlite3|ssl"
    "|tarfile|tomllib|trace|unittest|wave|wsgiref|xml|xmlrpc|concurrent.interpreters|html.parser"
    "|importlib.metadata|logging.config|logging.handlers|urllib.request|urllib.robotparser"
    "|_strptime|calendar|tracemalloc|uuid|pyodide.console|concurrent.futures.process"
    "|asyncio.proactor_events|asyncio.windows_events|asyncio.windows_utils"
    "|cmd|filecmp|fileinput|netrc|pyclbr|sched|shelve|symtable|tabnanny|timeit|zipapp"
)
"""Whatever else is there stays, since a module may be imported only on a rare path."""
UNUSED_LIBRARY = re.compile(
    rf"^({UNUSED_MODULES})[./]"
    r"|^encodings/(?!__init__|aliases|ascii|cp437|idna|latin_1|punycode|utf_|(raw_)?unicode_escape)"
)

Files = dict[str, bytes]


def unzipped(path: Path, left_out: re.Pattern[str]) -> Files:
    with ZipFile(path) as archive:
        names = [name for name in archive.namelist() if not name.endswith("/")]
        return {name: archive.read(name) for name in names if not left_out.search(name)}


def sources() -> Files:
    paths = sorted(path for path in (SOURCE / "unshuffle").rglob("*") if path.is_file())
    named = {str(path.relative_to(SOURCE)): path for path in paths}
    return {
        name: path.read_bytes() for name, path in named.items() if not NOT_FOR_BROWSERS.search(name)
    }


def check_nothing_is_missed(files: Files) -> None:
    uses = rf"\b(np|numpy)\.({UNUSED_NUMPY_PACKAGES})\b|^ *(import|from) ({UNUSED_MODULES})\b"
    for name, content in files.items():
        if name.endswith(".py") and (used := re.search(uses, content.decode(), re.MULTILINE)):
            sys.exit(f"{name} has `{used[0].strip()}`, but web/site/pack.py leaves that out.")


def byte_code(name: str, source: bytes) -> bytes:
    if not name.startswith("unshuffle/"):
        return marshal.dumps(compile(source, name, "exec", dont_inherit=True, optimize=2))
    # Our classes keep their docstrings: a dataclass that has none takes a millisecond to write one.
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.FunctionDef) and ast.get_docstring(node):
            node.body = node.body[1:] or [ast.copy_location(ast.Pass(), node.body[0])]
    return marshal.dumps(compile(tree, name, "exec", dont_inherit=True))


# Nothing packed has a date, so the same sources give the same bytes and visitors' copies stay good.
def pack_library(files: Files) -> None:
    with ZipFile(TARGET / "python_stdlib.zip", "w") as archive:
        for name, content in files.items():
            if name.endswith(".py"):
                name, content = f"{name}c", UNCHECKED + byte_code(name, content)
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED, 9)


def pack(archive: str, files: Files) -> None:
    modules = {name: byte_code(name, files[name]) for name in files if name.endswith(".py")}
    others = {name: files[name] for name in files if name not in modules}
    (TARGET / archive).write_bytes(gzip.compress(marshal.dumps((modules, others)), mtime=0))


kernels, wheel = TARGET / "libkernels.so", TARGET / "numpy.whl"
library = Path(next(path for path in sys.path if path.endswith(".zip")))
solvers = sources()
check_nothing_is_missed(solvers)
scanner = {name: solvers.pop(name) for name in [*solvers] if name.startswith("unshuffle/scan/")}
pack_library(
    unzipped(library, UNUSED_LIBRARY) | {"archives.py": (HERE / "archives.py").read_bytes()}
)
pack("solvers.archive", solvers | {f"unshuffle/engine/{kernels.name}": kernels.read_bytes()})
pack("scanner.archive", scanner | unzipped(wheel, UNUSED_NUMPY))
kernels.unlink()
wheel.unlink()
