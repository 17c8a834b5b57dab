"""Saves, links and files: text in, text out, through one strict reader."""
