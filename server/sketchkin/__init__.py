"""Sketchkin: draw something once and get live variations of it."""
