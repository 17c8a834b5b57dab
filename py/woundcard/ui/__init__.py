"""Events in, HTML out.

A tap makes one trip: `app.App.dispatch` finds its handler in `routes`, the handler sends a command
through `playing`, and `screens` renders what results.
"""
