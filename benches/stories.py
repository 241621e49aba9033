"""Whether each battle tells its story, in games between `regular` players.

Usage: python3 benches/stories.py ASSEGAI [GAMES] [BOARD...]
"""

import json
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

Event = dict[str, Any]
Game = list[Event]
POST = {"C6", "D6", "E6", "D7", "E7", "F7"}


def play(program: str, board: str, seed: int) -> Game:
    enemy = "french" if board.startswith("combat-zones") else "zulu"
    computers = ["--computer", "british=regular", "--computer", f"{enemy}=regular"]
    command = [program, "engine", board, "--seed", str(seed), *computers]
    reply = subprocess.run(command, input="", capture_output=True, text=True, check=True)
    return list(json.loads(reply.stdout)["events"])


def of(game: Game, kind: str) -> list[Event]:
    return [event for event in game if event["type"] == kind]


def share(games: list[Game], holds: Callable[[Game], bool]) -> str:
    return f"{sum(map(holds, games)) / len(games):.0%}"


def taken(game: Game, objective: str, side: str) -> bool:
    return any((event["objective"], event["side"]) == (objective, side) for event in of(game, "objective"))


def mission(games: list[Game]) -> str:
    def assaults(game: Game) -> int:
        return sum(event["piece"]["kind"] == "impi" and event["to"] in POST for event in of(game, "battle"))

    shots = [event for game in games for event in of(game, "battle") if event["piece"]["wing"] == "garrison"]
    inside = sum(event["from"] in POST for event in shots) / len(shots)
    assaulted = share(games, lambda game: assaults(game) >= 4)
    return f"four attacks on the post in {assaulted}; {inside:.0%} of the garrison's shots from inside"


def isandlwana(games: list[Game]) -> str:
    behind = share(games, lambda game: taken(game, "the saddle", "zulu") or taken(game, "the track", "zulu"))
    return f"a horn gets behind the camp in {behind}"


def kambula(games: list[Game]) -> str:
    def is_stung(game: Game) -> bool:
        attacks = (place for place, event in enumerate(game) if event["type"] == "battle" and is_late(event))
        before = game[: next(attacks, len(game))]
        return any(hit["left"] == 0 and hit["piece"]["wing"] == "right-horn" for hit in of(before, "hit"))

    def is_late(event: Event) -> bool:
        return bool(event["piece"]["wing"] == "left-horn" and event["piece"]["kind"] == "impi")

    return f"the right horn loses a unit before the left charges in {share(games, is_stung)}"


def ulundi(games: list[Game]) -> str:
    def holds(game: Game) -> bool:
        return bool([event for event in of(game, "objective") if event["objective"] == "the square"][-1]["side"])

    def turns(game: Game) -> list[bool]:
        return [holds(game[:place]) for place, event in enumerate(game) if place > 0 and event["type"] == "turn"]

    standing = [stands for game in games for stands in turns(game)]
    won = [game for game in games if game[-1]["winner"] == "british"] or games
    return f"the square stands in {sum(standing) / len(standing):.0%} of turns, and at the end of {share(won, holds)} of British wins"


def nyezane(games: list[Game]) -> str:
    def is_caught(game: Game) -> bool:
        first = next(place for place, event in enumerate(game) if event["type"] == "arrive")
        return any(event["piece"]["kind"] == "impi" for event in of(game[:first], "battle"))

    knoll = share(games, lambda game: taken(game, "the knoll", "british") and taken(game, "the knoll", "zulu"))
    return f"the head is charged before help comes in {share(games, is_caught)}; both hold the knoll in {knoll}"


def hlobane(games: list[Game]) -> str:
    away = [sum(event["piece"]["kind"] != "mounted-leader" for event in of(game, "exit")) for game in games]
    return f"{sum(away) / len(games):.1f} units get down the pass, and some in {sum(map(bool, away)) / len(games):.0%}"


def gingindlovu(games: list[Game]) -> str:
    won = [game for game in games if game[-1]["winner"] == "british"] or games
    return f"the British come out and open the road in {share(won, lambda game: taken(game, 'the road to eshowe', 'british'))} of their wins"


def rolls(game: Game, purpose: str) -> list[Event]:
    return [event for event in of(game, "roll") if event["for"] == purpose]


def fugitives_drift(games: list[Game]) -> str:
    parties = [event for game in games for event in of(game, "arrive") if event["piece"]["kind"] == "warrior"]
    last = sum(event["strength"] for event in parties if event["hex"] >= "M") / sum(event["strength"] for event in parties)
    shoot = share(games, lambda game: any(roll["wing"] == "pursuers" for roll in rolls(game, "fire")))
    return f"the last two bands admit {last:.0%} of the Zulus, who shoot in {shoot}"


def myers_drift(games: list[Game]) -> str:
    def retreat(game: Game) -> Game:
        return game[next((place for place, event in enumerate(game) if event["type"] == "stage"), len(game)) :]

    stages = [retreat(game) for game in games]
    long = share(stages, lambda stage: len(of(stage, "turn")) >= 4)
    melee = share(stages, lambda stage: bool(rolls(stage, "duel")))
    square = share(stages, lambda stage: any(gait["formation"] == "square" for gait in of(stage, "gait")))
    loss = share(stages, lambda stage: any(hit["piece"]["wing"] == "convoy" for hit in of(stage, "casualties")))
    joined = sum(join["piece"]["kind"] == "refugee" for game in games for join in of(game, "join")) / len(games)
    return f"{joined:.1f} men reach Booth; the retreat lasts four turns or more in {long}, with a square in {square}, a melee in {melee} and a man hit in {loss}"


def rorkes_drift(games: list[Game]) -> str:
    def rounds(game: Game, zone: str) -> list[int]:
        places = [place for place, event in enumerate(game) if event["type"] == "give_up" and event["zone"] == zone]
        return [len(of(game[:place], "turn")) for place in places[:1]]

    left = sorted(round for game in games for round in rounds(game, "hospital")) or [0]
    over = share(games, lambda game: any(event["stance"] == "over" for event in of(game, "stance")))
    saved = share(games, lambda game: game[-1].get("grade") == "major-british")
    return f"the hospital is given up about round {left[len(left) // 2]}; the wall is crossed in {over}; the sick are saved in {saved}"


def combat_zones(games: list[Game]) -> str:
    def breaks_through(game: Game) -> bool:
        news = [event["type"] for event in game if event["type"] in ("turn", "melee") or event.get("for") == "exploitation"]
        return ("roll", "melee") in zip(news, news[1:])

    hands = [tuple(melee["cards"]) for game in games for melee in of(game, "melee")]
    fives = hands.count((5, 5)) / len(hands)
    return (
        f"{len(hands) / len(games):.1f} melees, {fives:.0%} of them five cards against five; a win is followed at once by another "
        f"in {share(games, breaks_through)}; a headquarters falls in {share(games, lambda game: game[-1]['by'] == 'headquarters')}"
    )


BATTLES = (mission, isandlwana, kambula, ulundi, nyezane, hlobane, gingindlovu, fugitives_drift, myers_drift, rorkes_drift, combat_zones)
SIGNS = {sign.__name__.replace("_", "-"): sign for sign in BATTLES} | {"combat-zones-assault": combat_zones}


def main(program: str, count: str = "200", *boards: str) -> None:
    for board in boards or SIGNS:
        with ThreadPoolExecutor(2) as pool:
            games = list(pool.map(lambda seed: play(program, board, seed), range(1, int(count) + 1)))
        wins = share(games, lambda game: game[-1]["winner"] == "british")
        rounds = sum(of(game, "turn")[-1]["round"] for game in games) / len(games)
        print(f"{board}: British {wins}, {rounds:.1f} rounds; {SIGNS[Path(board).stem](games)}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
