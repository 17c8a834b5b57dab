"""The live table's screens, for the GM and for a seat. All of it loads on demand."""
