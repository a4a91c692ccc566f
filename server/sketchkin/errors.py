"""The error that users are meant to read."""


class InputError(Exception):
    """Something is wrong with what the user gave. The message says what, and what to do."""
