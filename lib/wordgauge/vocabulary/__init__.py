"""Vocabulary tests: from counts to a printed sheet, and from its answers to a class report.

Import from the modules; this file stays empty so that each command loads only what it needs.
"""
