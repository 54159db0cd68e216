"""The one error that users see."""


class LabError(Exception):
    """Bad input or an impossible request. The message names the place, the cause and the cure."""


def require(condition: object, message: str) -> None:
    if not condition:
        raise LabError(message)
