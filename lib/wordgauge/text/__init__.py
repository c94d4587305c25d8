"""Wikitext to prose, prose to sentences, sentences to tokens."""
