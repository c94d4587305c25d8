"""Importing a library without another that it would load only because it is installed."""

import sys
from importlib import import_module


def import_without(module: str, unwanted: str) -> None:
    """``module`` goes on as if ``unwanted`` were missing, so this is for our own processes."""
    if unwanted not in sys.modules:
        sys.modules[unwanted] = None  # type: ignore[assignment]
        try:
            import_module(module)
        finally:
            del sys.modules[unwanted]
