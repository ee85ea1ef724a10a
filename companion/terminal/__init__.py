"""The terminal front end: drawing a game, reading the player, and the commands at the prompt."""
