"""A drawing as it is worked on: the document, the edits that change it, and their undoing."""
