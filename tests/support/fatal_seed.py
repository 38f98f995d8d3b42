import os


class FatalSeed(str):
    """A seed that ends the process which plays a game from it."""

    def __format__(self, _):
        os._exit(7)
