"""Play Death Spiral and Spiralis without a game master."""
