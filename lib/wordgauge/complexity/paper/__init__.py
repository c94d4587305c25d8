"""Kajiwara and Komachi (2018): eight features, random forests, and the search over them."""
