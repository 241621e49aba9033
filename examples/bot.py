#!/usr/bin/env python3
"""A small bot for Assegai's line protocol. It closes with the nearest enemy and attacks the weakest.

    python3 examples/bot.py mission --computer zulu=random

The arguments go to `assegai engine`, and the bot plays every wing that the computer does not.
ASSEGAI names the program, if it is not on the PATH.
"""

import json
import os
import random
import re
import subprocess
import sys
from typing import Any

Reply = dict[str, Any]


def position(place: str) -> tuple[int, int]:
    """Half hexes across, and rows down. Even rows sit half a hex to the right."""
    letters, row = re.findall(r"[A-Z]+|\d+", place)[:2]
    column = sum((ord(letter) - 64) * 26**power for power, letter in enumerate(reversed(letters)))
    return 2 * column + (int(row) + 1) % 2, int(row)


def distance(one: str, other: str) -> int:
    across, down = (abs(a - b) for a, b in zip(position(one), position(other)))
    return down + max(0, (across - down) // 2)


def worth(action: str, reply: Reply) -> float:
    pieces = reply["view"]["pieces"]
    side = next((piece["side"] for piece in pieces if piece["wing"] == reply["to_act"]), None)
    enemies = {piece["hex"]: piece["strength"] for piece in pieces if piece["side"] != side}

    def gap(place: str) -> int:
        return min((distance(place, enemy) for enemy in enemies), default=0)

    match action.split():
        case ["battle", _, target]:
            return 100 - enemies.get(target, 0)
        case ["move", start, end]:
            return gap(start) - gap(end) - 0.5
        case ["order", place]:
            return 100 - gap(place)
        case ["swap", *_] | ["done"]:
            return 0
        case _:
            return 1


def main() -> int:
    command = [os.environ.get("ASSEGAI", "assegai"), "engine", *sys.argv[1:]]
    whim = random.Random(0)
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as engine:
        assert engine.stdin and engine.stdout
        for line in engine.stdout:
            reply: Reply = json.loads(line)
            if reply["result"]:
                print("winner:", reply["result"]["winner"] or "neither")
                break
            action = max(reply["actions"], key=lambda action: (worth(action, reply), whim.random()))
            print(f"{reply['to_act']}: {action}")
            print(action, file=engine.stdin, flush=True)
    return engine.returncode


if __name__ == "__main__":
    sys.exit(main())
