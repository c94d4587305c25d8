"""The papers' formulas as printed, on dense matrices: the oracle for tests and benchmarks."""

import numpy as np

EPSILON = 1e-6


def adjacency(graph):
    weights = np.zeros((graph.size, graph.size))
    for labels, weight in graph.layers:
        weights += weight * ((labels[:, None] == labels) & (labels >= 0))
    if graph.edges is not None:
        weights += graph.edges.toarray()
    np.fill_diagonal(weights, 0)
    return weights


def laplacian(weights):
    degree = weights.sum(axis=1)
    scale = np.where(degree > 0, np.maximum(degree, 1e-300) ** -0.5, 0)
    return np.diag(1.0 * (degree > 0)) - scale[:, None] * weights * scale


def gu_han_scores(weights, picks, mu, weighting="printed", epsilon=EPSILON):
    """Equation 2 for every node, before each of ``picks``; None picks the best node."""
    values, u = np.linalg.eigh(laplacian(weights))
    values = np.where(values < 1e-9, epsilon, values)
    h_inverse = np.diag((mu * values + 1) ** 2 - 1)
    middle = 1 / values if weighting == "printed" else 1 / np.diag(h_inverse)
    rows = u @ h_inverse  # row i is H⁻¹uᵢ
    taken = []
    for pick in picks:
        scores = (rows**2 @ middle) / (1 + np.einsum("ij,ij->i", rows, u))
        scores[taken] = -np.inf
        yield scores
        taken.append(scores.argmax() if pick is None else pick)
        chosen = rows[taken[-1]].copy()
        rows -= np.outer(u @ chosen, chosen / (1 + u[taken[-1]] @ chosen))  # equation 3


def llgc(weights, labels, mu):
    return np.linalg.solve(np.eye(len(weights)) + mu * laplacian(weights), labels)
