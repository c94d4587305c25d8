"""The complex-word model as evidence about the difficulty of a sheet's words."""

import numpy as np

from wordgauge.complexity import Model, load_model
from wordgauge.complexity.features import language_code
from wordgauge.errors import WordgaugeError
from wordgauge.vocabulary.difficulty import Evidence


def cwi_evidence(words: list[str], lang: str, model: Model | None = None) -> Evidence:
    """Each word's log odds of being complex. No view of a language that the model cannot read."""
    try:
        lang = language_code(lang)
    except WordgaugeError:
        return Evidence(np.full(len(words), np.nan))
    probability = (model or load_model()).score_words(words, lang).probability.clip(1e-3, 1 - 1e-3)
    return Evidence(np.log(probability / (1 - probability)))
