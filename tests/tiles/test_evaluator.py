"""A wrong update of the beam's value would only make answers longer, which no replay would see."""

import ctypes
import subprocess
from pathlib import Path

import pytest

from unshuffle.tiles.suboptimal.beam import kernel_costs
from unshuffle.tiles.suboptimal.weights import tuned

SOURCE = Path(__file__).with_name("evaluator_walk.cpp")
KERNELS = Path(__file__).parents[2] / "kernels"


@pytest.fixture(scope="module")
def wrong_updates(tmp_path_factory, compiler):
    library = tmp_path_factory.mktemp("evaluator") / "walk.so"
    flags = ["-std=c++20", "-shared", "-fPIC", "-D_GLIBCXX_ASSERTIONS", "-I", KERNELS]
    subprocess.run([*compiler, *flags, SOURCE, "-o", library], check=True)
    return ctypes.CDLL(str(library)).wrong_updates


@pytest.mark.parametrize("weights", ["numbered", "tree"])
def test_each_update_equals_a_fresh_evaluation(wrong_updates, weights):
    costs = ctypes.byref(kernel_costs(tuned(weights)))
    for width, height in [(2, 2), (4, 4), (7, 5), (2, 16), (16, 3)]:
        for wildcards in (0, width * height // 2):
            assert wrong_updates(width, height, wildcards, costs) == 0, (width, height, wildcards)
