"""PyScript's entry."""

from woundcard.browser import start

start()
