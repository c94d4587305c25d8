"""Input files to batches of documents. Each format is one module in ``formats``."""
