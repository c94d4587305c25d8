"""Small neural networks as plain arrays. Smooth where trees are stepped, they err differently."""

import warnings
from collections.abc import Iterable
from typing import Any

import msgspec
import numpy as np

from wordgauge.complexity.features.columns import UNKNOWN
from wordgauge.complexity.predictors.inputs import Inputs

# Chosen by cross-validation on the shared task's train and dev sets.
SEEDS = 5
SETTINGS: dict[str, Any] = {
    "hidden_layer_sizes": (64, 32),
    "max_iter": 10,
    "alpha": 0.2,
    "learning_rate_init": 0.002,
    "batch_size": 256,
}
MAX_DEVIATIONS = 4
# Learning these too tells a word that one reader marked from a word that many did.
SHARE_LEVELS = (0.12, 0.3)


class Networks(msgspec.Struct):
    centres: list[float]
    spreads: list[float]
    flagged: list[int]  # Features whose being known is an input of its own.
    members: list[list[bytes]]  # Each layer is float32, (inputs + 1, outputs), with the bias last.

    def log_odds(self, inputs: Inputs) -> np.ndarray:
        """The members' mean."""
        varies = np.r_[inputs.varies, inputs.varies[self.flagged]]
        shared = self.scaled(inputs.matrix[:, inputs.firsts], ~inputs.varies).astype(float)
        own = self.scaled(inputs.matrix, inputs.varies).astype(float)
        outputs = []
        for first, *others in self.members:
            weights = _weights(first, len(varies))
            values = (shared @ weights[:-1][~varies] + weights[-1])[inputs.group]
            values += own @ weights[:-1][varies]
            for layer in others:
                weights = _weights(layer, values.shape[1])
                values = np.maximum(values, 0, out=values) @ weights[:-1]
                values += weights[-1]
            outputs.append(values[:, 0])
        return np.mean(outputs, axis=0)

    def scaled(self, features: np.ndarray, used: np.ndarray | None = None) -> np.ndarray:
        """(rows, inputs) from (features, rows), for all features or those ``used``."""
        used = np.ones(len(features), bool) if used is None else used
        values, flagged = features[used].T, [at for at in self.flagged if used[at]]
        scaled = (values - np.array(self.centres)[used]) / np.array(self.spreads)[used]
        scaled = np.where(values != UNKNOWN, scaled, 0).clip(-MAX_DEVIATIONS, MAX_DEVIATIONS)
        return np.hstack([scaled, features[flagged].T != UNKNOWN], dtype=np.float32)


def _weights(layer: bytes, inputs: int) -> np.ndarray:
    return np.frombuffer(layer, "<f4").reshape(inputs + 1, -1).astype(float)


def fit_networks(features: np.ndarray, label: np.ndarray, share: np.ndarray) -> Networks:
    from sklearn.neural_network import MLPClassifier

    goals = np.column_stack([label, *(share > level for level in SHARE_LEVELS)])
    members = (MLPClassifier(**SETTINGS, random_state=seed) for seed in range(SEEDS))
    return fit_members(members, features, goals)


def fit_members(members: Iterable[Any], features: np.ndarray, goals: np.ndarray) -> Networks:
    """``members`` are scikit-learn's networks. Their first output is the one that counts."""
    from sklearn.exceptions import ConvergenceWarning

    known = features != UNKNOWN
    centres = (features * known).sum(1, float) / known.sum(1).clip(1)
    spreads = np.where(known, features - centres[:, None], 0).std(1)
    flagged = {row.tobytes(): at for at, row in enumerate(known) if not row.all()}
    spreads[spreads < 1e-6] = 1
    networks = Networks(centres.tolist(), spreads.tolist(), sorted(flagged.values()), [])
    inputs = networks.scaled(features)
    for member in members:
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            member.fit(inputs, goals)
        layers = zip(member.coefs_, member.intercepts_, strict=True)
        networks.members.append([np.vstack(layer).astype("<f4").tobytes() for layer in layers])
    return networks
