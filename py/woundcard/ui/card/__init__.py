"""One character: the card, its rolls, the dock and its forms."""
