"""`companion setup`."""


def setup() -> None:
    """Choose who narrates: a model, or the built-in narrator."""
    from companion.cli.choosing import choose_narrator

    choose_narrator()
