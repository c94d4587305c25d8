"""Where sentences end, and which final periods become tokens of their own.

Each word is described by a few trait bits, and ``mark_sentences`` sees nothing else. It is plain
Python, so a look-up runs it as it stands and the counting job compiles it as a kernel.
"""

from typing import Any

import regex

from wordgauge.text.language import Language, moses_prefixes

PERIOD = 1 << 0  # ends in a period that may come off
KEEPS_PERIOD = 1 << 1  # one of Moses's abbreviations
KEEPS_BEFORE_NUMBER = 1 << 2  # "No. 5"
SELDOM_FINAL = 1 << 3  # one of our abbreviations, such as "al."; in both lists, never final
TERMINAL = 1 << 4  # ! ? and the like, standing alone
UNSPACED_TERMINAL = 1 << 5  # 。 needs no space after it
LOWER = 1 << 6
DIGIT = 1 << 7
STARTER = 1 << 8  # so common at the start of a sentence that it overrules an abbreviation
CLOSER = 1 << 9  # belongs to the sentence before it
QUOTE = 1 << 10  # closes when it touches the word before it, else opens
OPENER = 1 << 11
CONTINUES = 1 << 12  # no sentence starts with it
LINE_END = 1 << 13
SPACED = 1 << 14  # white space came before it; set per occurrence

# What ``mark_sentences`` decides for a word.
DETACH_PERIOD = 1
ENDS_SENTENCE = 2

MAX_OPENERS = 4

_MARK_TRAITS = {
    **dict.fromkeys(".!?…।॥؟۔։።", TERMINAL),
    **dict.fromkeys("。！？", TERMINAL | UNSPACED_TERMINAL),
    **dict.fromkeys("\"'“”‘’«»‹›", QUOTE),
    **dict.fromkeys("([„‚¿¡", OPENER),
    **dict.fromkeys(",;:、，", CONTINUES),
}
_has_letter = regex.compile(r"\p{Alphabetic}").search


class WordTraits:
    def __init__(self, language: Language, strict: bool) -> None:
        self._strict = strict
        self._prefixes = moses_prefixes(language.code)
        self._abbreviations = language.abbreviations
        self._fixed = {
            **_MARK_TRAITS,
            **dict.fromkeys(language.closers, CLOSER),
            **dict.fromkeys(language.sentence_starters, STARTER),
        }

    def of(self, word: str) -> int:
        if word in self._fixed:
            return self._fixed[word]
        first = word[0]
        if "A" <= first <= "z" and word[-1] != ".":  # Most words, so they go first.
            return LOWER * (first >= "a")
        # Georgian has only "lower-case" letters, even at the start of a sentence.
        is_lower = first.islower() and (first.isascii() or first.title() != first)
        traits = LOWER if is_lower else DIGIT if "0" <= first <= "9" else 0
        if word[-1] != ".":
            return traits
        stem = word[:-1]
        if stem[-1] == ".":
            return TERMINAL
        traits |= PERIOD
        if ("." in stem and _has_letter(stem)) or self._prefixes.get(stem) is False:
            traits |= KEEPS_PERIOD
        elif stem in self._prefixes:
            traits |= KEEPS_BEFORE_NUMBER
        if len(stem) == 1 and stem.isupper():
            listed = not traits & KEEPS_PERIOD  # an initial that Moses's list lacks
        else:
            listed = stem.lower() in self._abbreviations
        return traits | SELDOM_FINAL * (listed and not self._strict)


def mark_sentences(traits: Any, actions: Any, split_lines: bool) -> None:
    """Fill ``actions``, which starts as zeros. ``traits`` must end with a ``LINE_END``."""
    settled = 0
    for at in range(len(traits) - 1):
        word = traits[at]
        if not word & (PERIOD | TERMINAL):
            continue
        following = traits[at + 1]
        abbreviated = word & KEEPS_PERIOD or (word & KEEPS_BEFORE_NUMBER and following & DIGIT)
        keeps_period = abbreviated or word & SELDOM_FINAL or following & LOWER
        if word & PERIOD and (following & LINE_END or not keeps_period):
            actions[at] |= DETACH_PERIOD
        if not split_lines or at < settled or (abbreviated and word & SELDOM_FINAL):
            continue
        if (abbreviated or word & SELDOM_FINAL) and not following & STARTER:
            continue
        if word & TERMINAL and traits[at - 1] & OPENER:  # "[...]" or "(?)"
            continue

        settled = at + 1
        while traits[settled] & CLOSER or (
            traits[settled] & (QUOTE | TERMINAL) and not traits[settled] & SPACED
        ):
            settled += 1
        if not (traits[settled] & SPACED or word & UNSPACED_TERMINAL):
            continue
        first = settled
        while traits[first] & (QUOTE | OPENER) and first - settled < MAX_OPENERS:
            first += 1
        if traits[first] & (LOWER | CONTINUES | TERMINAL | LINE_END):
            continue
        actions[settled - 1] |= ENDS_SENTENCE
        if word & PERIOD:
            actions[at] |= DETACH_PERIOD
