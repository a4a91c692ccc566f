"""Benchmarks of learning and varying."""
