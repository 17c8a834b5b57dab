"""Cards at a table: their waiting rolls, turn order, time, log and undo."""
