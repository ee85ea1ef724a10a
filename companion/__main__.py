import sys


def main() -> None:
    """Loading takes a moment, and Ctrl-C may come in it."""
    try:
        from companion import cli

        cli.main()
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
