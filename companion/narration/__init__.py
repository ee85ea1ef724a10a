"""Telling what the engine decided."""
