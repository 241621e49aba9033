#!/usr/bin/env python3
"""Plays this build's `veteran` against an earlier build's, with every seed from both sides.

    python3 benches/versus.py NEW OLD BOARD [GAMES]

BOARD is a file in the earlier build's source, so that both read the same rules and deck from the folders beside it.
Each build runs the whole game with the same seed and holds one side. Its computer's actions, which its save lists, are
sent to the other as a guest's.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple


class Build:
    """One binary, speaking the line protocol."""

    def __init__(self, binary: str, board: Path, seed: int, sides: tuple[str, str], save: Path) -> None:
        own, enemy = sides
        options = ["--seed", str(seed), "--computer", f"{own}=veteran", "--player", f"{enemy}=Rival", "--save", str(save)]
        self.engine = subprocess.Popen(
            [binary, "engine", str(board), *options],
            env=os.environ | {"ASSEGAI_HOME": str(board.parent.parent)},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        self.save, self.seconds = save, 0.0
        self.answer()

    def answer(self, action: str | None = None) -> None:
        assert self.engine.stdin and self.engine.stdout
        asked = time.monotonic()
        if action:
            print(action, file=self.engine.stdin, flush=True)
        self.reply: dict[str, Any] = json.loads(self.engine.stdout.readline())
        self.seconds += time.monotonic() - asked
        if "error" in self.reply:
            raise SystemExit(f"the two builds play by different rules: {self.reply['error']}")
        records = map(json.loads, self.save.read_text().splitlines())
        self.history: list[str] = [record["action"] for record in records if "action" in record]


class Result(NamedTuple):
    """For the new build. A draw is half a point."""

    points: float
    seconds: float
    their_seconds: float


def play(binaries: list[str], board: Path, seed: int, sides: tuple[str, str]) -> Result:
    with tempfile.TemporaryDirectory() as folder:
        new = Build(binaries[0], board, seed, sides, Path(folder, "new.jsonl"))
        old = Build(binaries[1], board, seed, sides[::-1], Path(folder, "old.jsonl"))
        while lead := len(new.history) - len(old.history):
            teller, hearer = (new, old) if lead > 0 else (old, new)
            hearer.answer(teller.history[len(hearer.history)])
        for build in (new, old):
            build.engine.communicate()
    winner = new.reply["result"]["winner"]
    return Result(0.5 if winner is None else float(winner == sides[0]), new.seconds, old.seconds)


def main() -> None:
    if len(sys.argv) not in (4, 5):
        raise SystemExit(__doc__)
    binaries, board = sys.argv[1:3], Path(sys.argv[3]).resolve()
    games = int(sys.argv[4]) if len(sys.argv) == 5 else 200
    one, other = dict.fromkeys(wing["side"] for wing in tomllib.loads(board.read_text())["wings"])
    pairings = [(seed + 1, sides) for seed in range(games // 2) for sides in [(one, other), (other, one)]]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(lambda pairing: play(binaries, board, *pairing), pairings))
    points, seconds, theirs = map(sum, zip(*results))
    print(f"{board.stem}: it wins {points / len(results):.0%} of {len(results)}, in {seconds / theirs:.2f} of the other's time")


if __name__ == "__main__":
    main()
