"""Saves: one append-only JSON Lines journal to a game. docs/saves.md describes the format."""
