"""One module for each format, each with `write(document)`."""
