"""Kajiwara and Komachi's (2018) figures, by task and then in the order of ``TRACKS``."""

MEASURES = {"binary": "macro-F1", "probabilistic": "MAE"}
TRACKS = ("News", "Wikipedia", "WikiNews", "Spanish", "German", "French")

# Tables 5 and 6: the best system of the shared task.
BEST_OF_2018 = {
    "binary": (0.874, 0.812, 0.840, 0.770, 0.745, 0.760),
    "probabilistic": (0.051, 0.074, 0.067, 0.072, 0.061, 0.066),
}
# Tables 5 to 8. Our copy of Table 8 lacks the MAE rows.
TMU = {
    "binary": {
        "all features": (0.863, 0.762, 0.787, 0.770, 0.745, 0.747),
        "without frequency": (0.864, 0.770, 0.798, 0.774, 0.742, 0.693),
        "without probability": (0.860, 0.767, 0.803, 0.779, 0.753, 0.663),
        "without wikipedia": (0.860, 0.741, 0.790, 0.758, 0.757, 0.748),
        "without wikinews": (0.858, 0.750, 0.788, 0.756, 0.748, 0.746),
        "without lang8": (0.859, 0.764, 0.786, 0.743, 0.752, 0.735),
    },
    "probabilistic": {
        "all features": (0.051, 0.093, 0.070, 0.072, 0.061, 0.078),
        "without frequency": (0.052, 0.090, 0.073, 0.071, 0.059, 0.099),
        "without probability": (0.051, 0.094, 0.070, 0.072, 0.061, 0.111),
    },
}
