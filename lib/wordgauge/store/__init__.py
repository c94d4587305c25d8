"""Counts on disk: their layout, publishing and look-ups. Nothing here needs a JVM."""

from wordgauge.store.corpus import Corpus, Counts, Status
from wordgauge.store.manifest import Manifest
from wordgauge.store.store import Store

__all__ = ["Corpus", "Counts", "Manifest", "Status", "Store"]
