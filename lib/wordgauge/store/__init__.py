"""Counts on disk: their layout, publishing and queries. Only DataFrames and views need Spark."""

from wordgauge.store.corpus import Corpus, Matches
from wordgauge.store.counts import Counts, Status
from wordgauge.store.manifest import Manifest
from wordgauge.store.selection import Selection
from wordgauge.store.store import Store

__all__ = ["Corpus", "Counts", "Manifest", "Matches", "Selection", "Status", "Store"]
