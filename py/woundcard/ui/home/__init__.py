"""The first screen: your cards and tables, new ones, and backups."""
