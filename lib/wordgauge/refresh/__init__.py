"""Finding and downloading new dumps, and redoing what they change."""
