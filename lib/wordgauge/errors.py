"""The one error that users are meant to read."""


class WordgaugeError(Exception):
    """Bad input or set-up. The message says what happened and what to do about it."""


def needs_extra(what: str, extra: str) -> str:
    return f"{what} needs wordgauge's '{extra}' extra. In its folder, run: pip install '.[{extra}]'"


def refuse_newer_format(path: object, found: int, newest: int) -> None:
    if found > newest:
        raise WordgaugeError(
            f"{path} has format version {found}, and this wordgauge reads up to {newest}. "
            "Upgrade wordgauge."
        )
