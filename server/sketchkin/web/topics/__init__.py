"""The handlers, in a file for each topic."""

from sketchkin.web.topics import canvas, drawings, files, recognition, symbols, variations

TOPICS = [
    canvas.topic,
    drawings.topic,
    files.topic,
    recognition.topic,
    symbols.topic,
    variations.topic,
]
