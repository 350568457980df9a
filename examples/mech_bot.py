#!/usr/bin/env python3
"""A BattleTech bot that fires its best shots as far as its heat allows, and leaves the rest to `veteran`.

cannonade check-bot --game mech "python3 examples/mech_bot.py"
cannonade mech "Hunchback HBK-4G" --bot mine="python3 examples/mech_bot.py"
"""

import json
import sys
from typing import Any

HEAT_LIMIT = 4


def choose(message: dict[str, Any]) -> list[int] | str:
    if message["decision"] != "fire":
        return "veteran"
    heat = message["units"][message["unit"]]["heat_forecast"]
    shots = [choice for choice in message["choices"] if choice["action"] == "shot"]
    volley = {}
    for shot in sorted(shots, key=lambda shot: -shot["chance"] * shot["damage"]):
        if shot["weapon"] not in volley and shot["chance"] > 0.1 and heat + shot["heat"] <= HEAT_LIMIT:
            volley[shot["weapon"]] = shot["id"]
            heat += shot["heat"]
    return list(volley.values())


input()  # the greeting
print("ready mech", flush=True)
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "decide":
        print(json.dumps({"choose": choose(message)}), flush=True)
