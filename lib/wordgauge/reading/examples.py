"""A sentence of the text that shows a word well."""

import re
from typing import NamedTuple

import numpy as np

from wordgauge.reading.words import RunningWords

# A good sentence has this many words, and few other hard ones. Costs are counted in hard words.
SHORTEST, LONGEST = 6, 22
COST_OF_A_WORD_TOO_MANY, COST_OF_A_HEADING = 0.2, 4
MAX_WORDS_EACH_SIDE = 18
CANDIDATES = 6  # Among the best, one that is a whole quotation or none is preferred.
_MARKS_BESIDE = 12  # Characters to search for the punctuation round a sentence.
_OPENING = re.compile(r"(?:(?<![^\s])[«‹]\s|[\"'“„‘’‚«»‹›¿¡(\[_*…—–]|--|(?<![^\s])[—–]\s)*$")
_CLOSING = re.compile(r"(?:\s?[.!?…]|\s[»›](?!\w)|[\"'”“’‘«»‹›)\]_*]|[—–-]+(?=[\"”’».]))*")
_QUOTE = re.compile(r"[\"“”„«»‘’]")
_CLOSER_OF = {'"': '"', "“": "”", "„": "“", "«": "»", "»": "«", "‘": "’"}
_OPENER_OF = {closer: opener for opener, closer in _CLOSER_OF.items()}


class Example(NamedTuple):
    before: str
    word: str
    after: str


def sentence_costs(words: RunningWords, probability: np.ndarray) -> np.ndarray:
    """For each running word, how poorly its sentence would show it."""
    tokens = words.analysis.tokens
    sentence = tokens.sentence
    lengths = np.bincount(sentence)[sentence]
    last = np.searchsorted(sentence, sentence, "right") - 1
    return (
        np.bincount(sentence, probability)[sentence]
        - probability
        + (SHORTEST - lengths).clip(0)
        + COST_OF_A_WORD_TOO_MANY * (lengths - LONGEST).clip(0)
        + COST_OF_A_HEADING * np.isin(tokens.mark_after[last], (0, ord(":")))
    )


def best_example(words: RunningWords, places: np.ndarray, costs: np.ndarray) -> Example:
    """One of ``places`` and its sentence. A quotation that it cuts gets its missing mark."""
    best = places[np.argsort(costs[places], kind="stable")[:CANDIDATES]].tolist()
    best = [at for at in best if costs[at] < costs[best[0]] + COST_OF_A_HEADING]
    examples = (_sentence(words, at) for at in best)
    completed = ((x, *missing_quotes("".join(x))) for x in examples)
    example, opening, closing = min(completed, key=lambda x: bool(x[1] + x[2]))
    return Example(opening + example.before, example.word, example.after + closing)


def missing_quotes(text: str) -> tuple[str, str]:
    """What to put before and after ``text`` so that its quotation marks pair up."""
    opening = ""
    awaited: list[str] = []
    for match in _QUOTE.finditer(text):
        mark, at = match[0], match.start()
        before, after = text[at - 1 : at] or " ", text[at + 1 : at + 2] or " "
        spaced = before.isspace() and after.isspace()  # As French sets its marks.
        opens = mark == "«" if spaced else before in " (—–\"“„‘'" and not after.isspace()
        is_apostrophe = mark == "’" and (after.isalnum() or (before.isalnum() and not awaited))
        if is_apostrophe:
            continue
        if opens and mark in _CLOSER_OF:
            awaited.append(after * spaced + _CLOSER_OF[mark])
        elif awaited and awaited[-1][-1] == mark:
            awaited.pop()
        elif mark in _OPENER_OF and not awaited:
            opening = _OPENER_OF[mark] + before * before.isspace() + opening
    return opening, "".join(reversed(awaited))


def _sentence(words: RunningWords, at: int) -> Example:
    tokens, text = words.analysis.tokens, words.text
    first, stop = np.searchsorted(tokens.sentence, tokens.sentence[at] + np.arange(2)).tolist()
    left, right = max(first, at - MAX_WORDS_EACH_SIDE), min(stop - 1, at + MAX_WORDS_EACH_SIDE)
    start, end = int(tokens.start[left]), int(tokens.end[right])
    opening = _OPENING.search(text[max(start - _MARKS_BESIDE, 0) : start].rpartition("\n")[2])
    closing = _CLOSING.match(text[end : end + _MARKS_BESIDE].partition("\n")[0])
    assert opening and closing, "both patterns match nothing too"
    # The words of a phrase stand out together, as far as they touch.
    low = high = at
    while low > left and words.carrier[low - 1] == at:
        low -= 1
    while high < right and words.carrier[high + 1] == at:
        high += 1
    pieces = (
        ("… " if left > first else opening[0]) + text[start : tokens.start[low]],
        text[tokens.start[low] : tokens.end[high]],
        text[tokens.end[high] : end] + (" …" if right < stop - 1 else closing[0]),
    )
    return Example(*(piece.replace("\n", " ") for piece in pieces))
