"""How well and how fast ink is recognised. docs/recognition.md gives the commands and results."""
