import gc
import os
import sys

GC_THRESHOLD = 100_000


def main() -> None:
    """Loading takes a moment, and Ctrl-C may come in it."""
    # Both shorten the launch: loading leaves no garbage to look for, and Typer's pydantic needs no plugins.
    gc.set_threshold(GC_THRESHOLD)
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    try:
        from companion import cli

        cli.main()
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
