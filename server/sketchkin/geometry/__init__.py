"""The types that every stage shares, and the geometry on them. Lengths are millimetres."""
