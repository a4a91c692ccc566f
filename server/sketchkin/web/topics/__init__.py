"""The handlers, in a file for each topic."""

from sketchkin.web.topics import canvas, drawings, files, variations

TOPICS = [
    canvas.topic,
    drawings.topic,
    files.topic,
    variations.topic,
]
