"""Pages without a browser, joined by a relay in memory that stands in for `features/live.js`."""

from collections import deque
from math import inf

from support.headless import Tab
from support.live import Nacl
from woundcard.storage.keyed import MemoryStorage


class Network:
    def __init__(self):
        self.now, self.working = 1_000_000.0, True
        self.wires, self.retained = [], {}

    def tab(self, device=None, *, build="build", **options):
        """On a new device, or as another tab of `device`."""
        storage, notes = (device.storage, device.wire.notes) if device else (MemoryStorage(), {})
        wire = Wire(self, notes, build)
        tab = wire.tab = Tab(storage, relay=wire, **options)
        tab.wire = wire
        self.wires.append(wire)
        self.run()
        return tab

    def close(self, tab):
        self.wires.remove(tab.wire)
        for _, will in tab.wire.connections.values():
            self.publish(*will, False)

    def reload(self, tab):
        self.close(tab)
        return self.tab(tab, place=tab.details["place"])

    def switch(self, *, working):
        self.working, self.retained = working, {}
        for wire in self.wires:
            for name in wire.connections:
                wire.arrived.append((name, "up" if working else "down", "", b""))
        self.run()

    def publish(self, topic, payload, retain):
        if not self.working:
            return
        if retain:
            self.retained.pop(topic, None)
            self.retained |= {topic: payload} if payload else {}
        for wire in self.wires:
            for name, (topics, _) in wire.connections.items():
                if topic in topics:
                    wire.arrived.append((name, "message", topic, payload))

    def run(self, seconds=0):
        until = self.now + seconds
        for _ in range(2_000):
            due = [each for each in self.wires if each.arrived or each.wake_at <= self.now]
            for wire in due:
                wire.wake_at = inf
                wire.tab.send(action="live-news", writing=wire.writing)
            if not due:
                coming = min(each.wake_at for each in self.wires)
                self.now = min(coming, until)
                if coming > until:
                    return
        raise AssertionError("The pages never come to rest.")


class Wire:
    address = "ws://relay.test/mqtt"
    cipher = Nacl

    def __init__(self, network, notes, build):
        self.network, self.notes, self.build = network, notes, build
        self.connections, self.arrived = {}, deque()
        self.wake_at, self.writing = inf, False

    def now(self):
        return self.network.now

    def open(self, name, topics, will_topic, will):
        self.connections[name] = topics, (will_topic, will)
        self.arrived.append((name, "up" if self.network.working else "down", "", b""))
        kept = self.network.retained
        self.arrived += [(name, "message", each, kept[each]) for each in topics if each in kept]

    def send(self, _name, topic, payload, retain):
        self.network.publish(topic, payload, retain)

    def close(self, name):
        self.connections.pop(name, None)

    def take(self):
        return self.arrived.popleft() if self.arrived else None

    def wake_in(self, seconds, *, writing):
        self.wake_at, self.writing = self.now() + seconds + 0.001 * (seconds > 0), writing

    def note(self, key, text):
        self.notes[key] = text

    def recall(self, key):
        return self.notes.get(key, "")
