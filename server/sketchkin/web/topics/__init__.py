"""The handlers, in a file for each topic."""

from sketchkin.web.topics import (
    canvas,
    drawings,
    files,
    pattern,
    recognition,
    repeats,
    scans,
    symbols,
    variations,
)

TOPICS = [
    canvas.topic,
    drawings.topic,
    files.topic,
    pattern.topic,
    recognition.topic,
    repeats.topic,
    scans.topic,
    symbols.topic,
    variations.topic,
]
