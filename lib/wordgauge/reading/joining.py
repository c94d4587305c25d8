"""How much harder or easier a word is in its sentence than its lemma is on a sheet.

The shift, in logits, is a weighted sum of ``FEATURES``. Each is near zero for an ordinary word, so
the learner's level stays where the sheet put it. ``experiment`` fits and tests the weights.
"""

import numpy as np

from wordgauge.complexity.scores import LEAST_PROBABILITY, log_odds
from wordgauge.reading.words import Words
from wordgauge.vocabulary.difficulty import general_difficulty

FEATURES = ("form", "length", "cwi", "cwi of the sentence")
# Fitted on LexComSpaL2, and rounded. Length stands for cognates, and the usual sentence differs by
# language, so those two weights are not carried over.
WEIGHTS = {"es": (0.5, -0.17, 0.22, 1.5)}
OTHER_WEIGHTS = (0.5, 0.0, 0.22, 0.0)
# A rare form never takes a word far from its lemma.
LIMITS = (-2.0, 1.0)
# Slope and intercept of the CWI model's log odds on difficulty, over the 8,000 commonest words.
CWI_LINES = {"en": (0.85, 0.5)}
OTHER_CWI_LINE = (0.62, -0.65)
USUAL_LETTERS, LETTERS_PER_LOGIT, MAX_LETTERS = 7.5, 0.7, 14
USUAL_CWI = 0.2


def context_features(words: Words) -> np.ndarray:
    """Shape (running words, ``FEATURES``)."""
    scored, lang = words.scored, words.scored.lang
    forms = [entry.form for entry in words.entries]
    of_form = general_difficulty(forms, lang)[words.entry]
    lemmas, lemma = words.lemmas
    of_lemma = general_difficulty(lemmas, lang)[lemma]
    letters = np.array([min(len(form), MAX_LETTERS) for form in forms])[words.entry]
    length = letters - (USUAL_LETTERS + LETTERS_PER_LOGIT * of_lemma).clip(2, 10)

    slope, intercept = CWI_LINES.get(lang, OTHER_CWI_LINE)
    probability = (scored.probability * words.counted).clip(
        LEAST_PROBABILITY, 1 - LEAST_PROBABILITY
    )
    surprise = log_odds(probability) - (slope * of_lemma + intercept)
    sentence = scored.tokens.sentence
    others = np.bincount(sentence)[sentence] - 1
    around = np.bincount(sentence, probability)[sentence] - probability - USUAL_CWI * others
    return np.c_[
        of_form - of_lemma,
        length,
        surprise,
        around / np.maximum(others, 1),
    ]


def shift(features: np.ndarray, weights: np.ndarray) -> np.ndarray:
    return (features @ weights).clip(*LIMITS)


def weights_for(lang: str) -> np.ndarray:
    return np.array(WEIGHTS.get(lang, OTHER_WEIGHTS))
