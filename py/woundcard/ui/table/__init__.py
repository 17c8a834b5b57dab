"""The GM's table: rows, turns, rests and the player view."""
