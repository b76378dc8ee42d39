"""Errors that TensorFlow would report as a status."""

from tfopt.errors import Error


class StatusError(Error):
    """An error with one of TensorFlow's status codes, which `str` leaves out."""

    def __init__(self, message: str, code: str = "INVALID_ARGUMENT") -> None:
        super().__init__(message)
        self.code = code
