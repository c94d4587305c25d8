"""Fit the boosted trees for one level of context."""

from collections.abc import Sequence
from typing import Any

import lightgbm
import numpy as np

from wordgauge.complexity import features, prior
from wordgauge.complexity.examples import Examples
from wordgauge.complexity.model_file import Head
from wordgauge.complexity.reasons import reason_of
from wordgauge.complexity.trees import from_lightgbm

# English had twice the annotators and its own kind of phrase rows, so it transfers worst.
ENGLISH_WEIGHT_ABROAD = 0.03
# In a passage, the rows are taken to be candidates that somebody chose, unless all their words
# are as common as this.
FUNCTION_WORD_ZIPF = 6.0
BOOSTING: dict[str, Any] = {
    "num_leaves": 31,
    "min_data_in_leaf": 30,
    "feature_fraction": 0.25,
    "lambda_l2": 10,
    "max_bin": 63,
    "use_missing": False,
    "deterministic": True,
    "force_col_wise": True,
    "verbose": -1,
}
CROSS_LINGUAL_LEAVES = 12
# Rounds times learning rate is held fixed: more rounds take smaller steps.
ROUNDS = {"passage": 700, "sentence": 150, "word": 150}
TOTAL_STEP = {"passage": 24.0, "sentence": 12.0, "word": 12.0}
_CASE_FEATURES = ("capital", "upper", "sentence_capital")


def fit_head(sets: Sequence[Examples], level: str, trained: bool, rated: bool) -> Head:
    names = features.usable({name for own in sets for name in own.columns}, level, trained)
    general = level != "passage" and not rated
    if general:
        # Names are found by rule there; a capital must not make a rare word look easy.
        names = [name for name in names if not name.startswith(_CASE_FEATURES)]
    matrix = np.hstack([features.matrix(own.columns, names, len(own.label)) for own in sets])
    label = np.concatenate([own.label for own in sets])
    share = np.concatenate([own.share for own in sets])
    used = np.concatenate([_used(own, general) for own in sets])
    weight = np.concatenate([np.full(len(own.label), _weight(own, sets, trained)) for own in sets])

    def boost(objective: str, goal: np.ndarray, rows: np.ndarray, extra: bool) -> dict[str, Any]:
        # Extra trees (random thresholds) learn more slowly, and make different mistakes.
        rate = TOTAL_STEP[level] / ROUNDS[level] * (2 if extra and objective == "binary" else 1)
        settings = BOOSTING | {"objective": objective, "extra_trees": extra, "learning_rate": rate}
        if not trained:
            settings |= {"num_leaves": CROSS_LINGUAL_LEAVES, "learning_rate": rate / 2}
        examples = lightgbm.Dataset(matrix.T[rows], goal[rows], weight=weight[rows])
        return lightgbm.train(settings, examples, ROUNDS[level]).dump_model()

    classifiers = [boost("binary", label, used, extra) for extra in (False, True)]
    goal, rows = (share, used) if rated else (np.log(share.clip(0.01)), used & (label > 0))
    regressor = from_lightgbm([boost("l2", goal, rows, True)])
    lines = {}
    if general and trained:
        lines = {x.lang: prior.fit_line(x.columns, x.label, _single(x), names) for x in sets}
    elif general:
        rows = np.concatenate([_single(own) for own in sets]) & (weight == weight.max())
        columns = dict(zip(names, matrix, strict=True))
        lines = {prior.ANY_LANGUAGE: prior.fit_line(columns, label, rows, names)}
    reasons = [reason_of(name) for name in names]
    return Head(names, from_lightgbm(classifiers, reasons), regressor, lines)


def _used(examples: Examples, general: bool) -> np.ndarray:
    if not general:
        return examples.given | (examples.columns["zipf"] >= FUNCTION_WORD_ZIPF)
    return _unless_one_sided(examples, (examples.columns["capital"] == 0) | (examples.lang == "de"))


def _single(examples: Examples) -> np.ndarray:
    return _unless_one_sided(examples, _used(examples, True) & (examples.columns["words"] == 1))


def _unless_one_sided(examples: Examples, rows: np.ndarray) -> np.ndarray:
    """``rows``, or all rows where a small training set has only one label among them."""
    return rows if len(set(examples.label[rows])) == 2 else np.ones_like(rows)


def _weight(examples: Examples, sets: Sequence[Examples], trained: bool) -> float:
    discounted = examples.lang == "en" and not trained and len(sets) > 1
    return ENGLISH_WEIGHT_ABROAD if discounted else 1.0
