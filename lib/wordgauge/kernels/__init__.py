"""Compiling hot loops with Numba.

A kernel allocates nothing: its caller hands it every buffer. That lets Numba leave out reference
counting, which otherwise costs more than the small helper functions that the kernels are made of.

This package alone reaches past Numba's public interface, for ``_nrt``, ``pipeline`` and
``intrinsics``. So pyproject.toml bounds Numba's version: run the tests before raising the bound.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar, cast

import numba
import numpy as np

from wordgauge.arrays import Array
from wordgauge.kernels.cache import cache_folder
from wordgauge.kernels.pipeline import Pipeline, register_helper

Function = TypeVar("Function", bound=Callable[..., Any])

# Casts inside kernels. To the type checker their results are plain integers.
signed: Callable[[Any], int] = cast(Any, np.int64)

# Kernels read and write this many bytes at a time at most, so buffers end with as much slack.
PADDING = 32


_compiler: Any = partial(
    numba.njit, nogil=True, error_model="numpy", _nrt=False, pipeline_class=Pipeline
)


def kernel(function: Function) -> Function:
    """Compile on first call from Python, and keep the machine code on disk."""
    folder = cache_folder(function.__module__)
    config: Any = numba.config
    before, config.CACHE_DIR = config.CACHE_DIR, str(folder or "")
    try:
        return cast(Function, _compiler(cache=bool(folder), no_cfunc_wrapper=True)(function))
    finally:
        config.CACHE_DIR = before


def helper(function: Function) -> Function:
    """Mark a function that only kernels call."""
    register_helper(function)
    return function


def padded(data: Array | bytes) -> Array:
    """A writable copy of the bytes, followed by ``PADDING`` zeros."""
    buffer = np.empty(len(data) + PADDING, np.uint8)
    buffer[: len(data)] = np.frombuffer(data, np.uint8)
    buffer[len(data) :] = 0
    return buffer


def octets(data: Array) -> Array:
    """A view in which element ``i`` is the eight bytes that start at byte ``i``."""
    return np.ndarray((len(data) - 7,), "<u8", data, strides=(1,))
