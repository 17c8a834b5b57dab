"""The live table's protocol. It touches no socket, clock or storage: its callers bring those."""
