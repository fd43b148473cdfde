"""An option is honoured or refused, never ignored."""


def refuse(options: dict[str, object], when: str) -> None:
    """Refuse the first of these options that was given. One that was not is None or False."""
    for flag, value in options.items():
        if value is not None and value is not False:
            from ...treebanks.support.errors import UsageError

            raise UsageError(f"{flag} has no effect {when}; leave it out")
