"""Measures the built site in Chromium, beside two baselines. `make bench` runs it."""
