"""Placing variations: in tiles and sheets, inside shapes, along paths, and in symmetry.

A `design` says what is wanted. `arrange` hands the `field` to a layout (`lattice`, `scatter` or
`border`), which takes motifs from a `supply` and gives each a `placement`. `tweaks` change one
placement and leave the rest, and `flatten` turns them all into a drawing to export.
"""
