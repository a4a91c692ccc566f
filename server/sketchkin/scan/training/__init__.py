"""Compose sheets with known figures, and train the splitting networks on them."""
