import numpy as np
import pytest

from wordgauge.kernels import kernel
from wordgauge.kernels.intrinsics import VECTOR, copy_vector, equal_lanes, lanes_with, lowest_bit


@kernel
def probe(values, at, other, out):
    copy_vector(out, 1, values, at)
    found = lanes_with(values, at, (1, 200))
    return equal_lanes(values, at, other), found, lowest_bit(found)


@pytest.mark.parametrize("kind", [np.uint8, np.uint32])
def test_vectors_do_what_loops_would(kind):
    values = np.random.default_rng(0).choice([0, 1, 7, 200], 500, p=[0.97, 0.01, 0.01, 0.01])
    values, lanes = values.astype(kind), VECTOR // kind().itemsize
    for at in range(400):
        out = np.full(lanes + 2, 9, kind)
        same, found, lowest = probe(values, at, 400 - at, out)
        here, there = (values[start : start + lanes].tolist() for start in (at, 400 - at))
        places = [place for place, value in enumerate(here) if value in (1, 200)]
        assert out.tolist() == [9, *here, 9]
        assert same == sum(here[: size + 1] == there[: size + 1] for size in range(lanes))
        assert (found, lowest) == (sum(1 << place for place in places), min(places, default=64))


def test_bounds_checks_cover_the_whole_vector():
    with pytest.raises(IndexError):
        probe(np.zeros(VECTOR, np.uint8), 1, 0, np.zeros(2 * VECTOR, np.uint8))
