"""Files in and out: reading SVG, preparing cuts, and writing SVG, DXF, PDF and PNG."""
