"""What is kept in the user's data folder: drawings, and what has been learned from them."""
