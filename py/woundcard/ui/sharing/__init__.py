"""Cards going out and coming in: links, files and print."""
