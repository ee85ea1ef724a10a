"""Prompts for a human MC. Each game's `scenes` module has KINDS, SETTING and `prompts(kind, wish)`."""
