"""Generated strokes, and the shipped model that is learned from them."""
