"""Patterns: how quickly they show, how closely they pack, and the recipes of the manual."""
