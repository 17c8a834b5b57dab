"""Searching for a creature to add, keeping the library, and importing other tools' files."""
