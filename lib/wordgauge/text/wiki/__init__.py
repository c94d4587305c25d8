"""Wikitext to the prose that a reader sees, in three passes over the bytes.

``pairing`` removes comments and tags and finds each bracket's partner, ``rendering`` resolves
links, templates and line structure, and ``finishing`` settles quotes, entities and spaces.
"""
