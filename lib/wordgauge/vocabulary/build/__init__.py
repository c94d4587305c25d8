"""Rebuilds the tables in ``vocabulary/data``. Nothing else imports this package."""
