"""Making, keeping and sharing the definition of a game that its rulings define."""
