"""What the package raises, and warns with."""


class CannonadeError(Exception):
    """A run could not go on."""


class InputError(CannonadeError, ValueError):
    """Something that was given is wrong. No game was played with it."""


class CannonadeWarning(UserWarning):
    """What the program prints as a warning."""
