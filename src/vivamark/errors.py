"""Errors that are shown to users as a message, without a traceback."""


class VivamarkError(Exception):
    """A failure whose message names the cause and, where there is one, the next step."""


class InputError(VivamarkError):
    """A file, row or setting from the user that cannot be used."""
