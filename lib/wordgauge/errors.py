"""The one error that users are meant to read."""


class WordgaugeError(Exception):
    """Bad input or set-up. The message says what happened and what to do about it."""
