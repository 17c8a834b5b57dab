"""Events in, HTML out.

A tap makes one trip: `app.App.dispatch` finds its handler, the handler plays it through
`session.Session`, and `screens` renders what results.
"""
