"""Figures taken in Chromium, on the running app."""
