#!/usr/bin/env python3
"""Plays `munjigi __work`. An order is "end" to end at once, "hold" to wait for a stop, or "die"."""

import json
import sys

name = sys.argv[-1].removeprefix("--name=")


def reply(**line):
    print(json.dumps(line), flush=True)


reply(ready={"name": name, "build": "old" if name == "old" else "new"})
for request in map(json.loads, sys.stdin):
    match request:
        case {"stop": step}:
            reply(done={"id": step, "result": "stopped"})
        case {"start": {"id": step, "order": "hold"}}:
            reply(progress={"id": step, "progress": "holding"})
        case {"start": {"order": "die"}}:
            sys.exit(1)
        case {"start": {"id": step}}:
            reply(done={"id": step, "result": "ended"})
