"""What the readers of learner corpora share."""

import re
from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from wordgauge.arrays import from_numpy, offsets_of, string_buffers, strings, strings_from_buffers
from wordgauge.corpora.records import Batch, Skipped
from wordgauge.text.language import base_code

# What other tokenisers write for these marks.
_ESCAPES = {"``": '"', "''": '"', "-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]"}
_ESCAPES |= {"-LCB-": "{", "-RCB-": "}", "&quot;": '"', "&apos;": "'", "&amp;": "&"}
_ENGLISH_CUTS = {"gon na": "gonna", "wan na": "wanna", "got ta": "gotta", " N'T": "N'T"}
_ENGLISH_CUTS |= {"Gon na": "Gonna", "Wan na": "Wanna", "Got ta": "Gotta"}


def rejoined(tokenised: str, lang: str) -> str:
    """Undo those cuts and escapes of other tokenisers that Moses would not have made."""
    for escape, mark in _ESCAPES.items():
        tokenised = tokenised.replace(escape, mark)
    if base_code(lang) == "en":
        for cut, word in _ENGLISH_CUTS.items():
            if cut in tokenised:
                tokenised = re.sub(rf"{cut}\b", word, tokenised)
    return tokenised


def learner_batch(lang: str, entries: Sequence[Sequence[str]], skipped: Skipped) -> Batch:
    """A document for each entry, of those of its sentences that are in ``lang``."""
    from wordgauge.corpora.language_filter import get_language_filter

    sentences = strings([f"{sentence}\n" for entry in entries for sentence in entry])
    accepted = get_language_filter(lang).accepts(sentences)
    skipped.add("sentences in another language", int((~accepted).sum()), lang)
    offsets, data = string_buffers(sentences.take(from_numpy(np.flatnonzero(accepted))))
    firsts = offsets_of(np.array([len(entry) for entry in entries], np.int64))
    documents: pa.Array = strings_from_buffers(
        np.unique(offsets[offsets_of(accepted)[firsts]]), data
    )
    return Batch(lang, documents)
