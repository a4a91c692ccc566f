"""Start from paper: read a picture, find its ink, split it into drawings and trace them."""
