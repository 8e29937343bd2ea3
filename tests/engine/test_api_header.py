"""The ctypes structures, start functions and constants in Python agree with kernels/api.h."""

import ctypes
import importlib
import pkgutil
import re
import subprocess
from pathlib import Path

import pytest

import unshuffle
from unshuffle.engine import native

HEADER = Path(__file__).parents[2] / "kernels" / "api.h"
SOURCE = re.sub(r"/\*.*?\*/", "", HEADER.read_text(), flags=re.DOTALL)

SCALARS = {
    "double": ctypes.c_double,
    "int32_t": ctypes.c_int32,
    "int64_t": ctypes.c_int64,
    "uint8_t": ctypes.c_uint8,
    "uint16_t": ctypes.c_uint16,
    "uint32_t": ctypes.c_uint32,
    "uint64_t": ctypes.c_uint64,
}

KINDS = ("SUBSET", "PARITY", "PAIRING", "MISMATCH")
# Each copy is a name in the package that mirrors a struct, and the C expression that it equals.
COPIES = [
    ("unshuffle_report", "RUNNING", "UNSHUFFLE_RUNNING"),
    ("unshuffle_report", "FINISHED", "UNSHUFFLE_FINISHED"),
    ("unshuffle_report", "OUT_OF_MEMORY", "UNSHUFFLE_OUT_OF_MEMORY"),
    ("unshuffle_two_phase_table", "COORDINATES_BYTES", "UNSHUFFLE_COORDINATES_BYTES"),
    ("unshuffle_distance_table", "SYM_COORDINATES_BYTES", "UNSHUFFLE_SYM_COORDINATES_BYTES"),
    ("unshuffle_find_header", "MAX_RADIUS", "UNSHUFFLE_FIND_MAX_RADIUS"),
    ("unshuffle_find_header", "NEVER", "UNSHUFFLE_FIND_NEVER"),
    ("unshuffle_find_header", "PLACES_OF_EACH_SIZE", "UNSHUFFLE_FIND_PLACES"),
    ("unshuffle_tiles_pattern", "AUTOMATON_BYTES", "4 * UNSHUFFLE_TILES_STATES * sizeof(uint16_t)"),
    ("unshuffle_tiles_pattern", "MAX_CELLS", "UNSHUFFLE_TILES_CELLS"),
    ("unshuffle_tiles_pattern", "MAX_GROUPS", "UNSHUFFLE_TILES_GROUPS"),
    ("unshuffle_push_group", "PUSH_CELLS", "UNSHUFFLE_PUSH_CELLS"),
    ("unshuffle_push_group", "PUSH_TILES", "UNSHUFFLE_PUSH_TILES"),
    ("unshuffle_push_group", "PUSH_GROUP", "UNSHUFFLE_PUSH_GROUP"),
    ("unshuffle_beam_costs", "BEAM_SIDE", "UNSHUFFLE_BEAM_SIDE"),
    ("unshuffle_beam_costs", "REACH", "UNSHUFFLE_BEAM_REACH"),
    ("unshuffle_beam_costs", "ORDER_REACH", "UNSHUFFLE_BEAM_ORDER_REACH"),
    ("unshuffle_beam_costs", "HEADINGS", "UNSHUFFLE_BEAM_HEADINGS"),
]
COPIES += [
    ("unshuffle_phase", "PLACES", "UNSHUFFLE_PHASE_PLACES"),
    *(("unshuffle_phase", kind, f"UNSHUFFLE_{kind}") for kind in KINDS),
]
NOT_COPIED = {"UNSHUFFLE_TILES_LOOKUPS", "UNSHUFFLE_PHASE_MOVES", "UNSHUFFLE_PHASE_COORDINATES"}


def parse_fields(body):
    """Each field's name, type, and array length as a C expression or ""."""
    for declaration in body.split(";")[:-1]:
        c_type, declarators = re.fullmatch(r"\s*(?:const )?(\w+\*?) (.+)", declaration).groups()
        for declarator in declarators.split(", "):
            name, length = re.fullmatch(r"(\w+)(?:\[(.+)\])?", declarator).groups("")
            yield name, c_type, length


STRUCTS = {
    name: list(parse_fields(body))
    for body, name in re.findall(r"struct[\s\w]*\{(.*?)\}\s*(\w*);", SOURCE, re.DOTALL)
}
REQUEST_OF = dict(re.findall(r"unshuffle_job\*\s+(\w+)\(\s*const (\w+)\*", SOURCE))


@pytest.fixture(scope="module")
def modules():
    found = pkgutil.walk_packages(unshuffle.__path__, "unshuffle.")
    names = [each.name for each in found if not each.name.endswith(("__main__", "libkernels"))]
    return [importlib.import_module(name) for name in names]


@pytest.fixture(scope="module")
def structures(modules):
    return {
        value
        for module in modules
        for value in vars(module).values()
        if isinstance(value, type)
        and issubclass(value, ctypes.Structure)
        and hasattr(value, "_fields_")
    }


def c_name(structure):
    if issubclass(structure, native.Request):
        return REQUEST_OF.get(structure.start)
    return getattr(structure, "c_name", None)


@pytest.fixture(scope="module")
def mirrors(structures):
    return {c_name(structure): structure for structure in structures}


@pytest.fixture(scope="module")
def compiled(tmp_path_factory, compiler):
    """The compiler's value for each size, offset, array length and constant."""
    expressions = [expression for _, _, expression in COPIES]
    for struct, fields in STRUCTS.items():
        expressions.append(f"sizeof({struct})")
        for name, _, length in fields:
            expressions += [f"offsetof({struct}, {name})", f"sizeof({struct}::{name})"]
            expressions += [length] if length else []
    prints = "".join(f'printf("%lld ", (long long)({each}));\n' for each in expressions)
    source = tmp_path_factory.mktemp("api") / "layout.cpp"
    source.write_text(f"#include <stddef.h>\n#include <stdio.h>\nint main() {{\n{prints}}}\n")
    program = source.with_suffix("")
    subprocess.run([*compiler, "-std=c++20", "-include", HEADER, source, "-o", program], check=True)
    return dict(zip(expressions, map(int, subprocess.check_output(program).split()), strict=True))


def ctypes_for(c_type, mirrors):
    """The ctypes types that may stand for a C type."""
    named = SCALARS | mirrors
    if not c_type.endswith("*"):
        return [named[c_type]]
    target = c_type.removesuffix("*")
    typed = [ctypes.POINTER(named[target])] if target in named else []
    return [ctypes.c_void_p, *typed, *([ctypes.c_char_p] if target == "uint8_t" else [])]


def test_each_struct_has_one_mirror_and_each_mirror_a_struct(structures):
    assert [each for each in structures if c_name(each) not in STRUCTS] == []
    assert sorted(map(c_name, structures)) == sorted(STRUCTS)


@pytest.mark.parametrize("struct", STRUCTS)
def test_a_mirror_equals_its_struct(struct, mirrors, compiled):
    mirror, fields = mirrors[struct], STRUCTS[struct]
    assert [name for name, _ in mirror._fields_] == [name for name, _, _ in fields]
    for name, c_type, length in fields:
        allowed = ctypes_for(c_type, mirrors)
        if length:
            allowed = [each * compiled[length] for each in allowed]
        assert dict(mirror._fields_)[name] in allowed, name
        assert getattr(mirror, name).offset == compiled[f"offsetof({struct}, {name})"], name
        assert getattr(mirror, name).size == compiled[f"sizeof({struct}::{name})"], name
    assert ctypes.sizeof(mirror) == compiled[f"sizeof({struct})"]


def test_each_start_function_has_a_request_and_is_exported(structures):
    starts = [each.start for each in structures if issubclass(each, native.Request)]
    assert sorted(starts) == sorted(REQUEST_OF)
    assert [start for start in starts if not hasattr(native.library(), start)] == []


@pytest.mark.parametrize(("struct", "name", "expression"), COPIES, ids=[each[1] for each in COPIES])
def test_a_copied_constant_equals_its_source(struct, name, expression, modules, mirrors, compiled):
    """A sequence is compared by its length, and the finder's places of each size by their sum."""
    package = mirrors[struct].__module__.rpartition(".")[0]
    copies = [
        vars(module)[name]
        for module in modules
        if module.__package__ == package and name in vars(module)
    ]
    copies = [sum(copy.values()) if isinstance(copy, dict) else copy for copy in copies]
    values = {copy if isinstance(copy, int) else len(copy) for copy in copies}
    assert values == {compiled[expression]}


def test_every_constant_is_accounted_for():
    constant = re.compile(r"UNSHUFFLE_(?!API\b)\w+")
    copied = {name for _, _, expression in COPIES for name in constant.findall(expression)}
    assert set(constant.findall(SOURCE)) == copied | NOT_COPIED
