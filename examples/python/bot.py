#!/usr/bin/env python3
"""A Moat bot that farms, trains warriors, and attacks once it has an army.

    rejeu arena --bots exec:./bot.py,easy --size 96
"""
import json
import random
import sys
from collections import defaultdict
from math import dist
from typing import Any

Json = dict[str, Any]
Cell = tuple[int, int]

WORKERS = 20
ARMY = 40  # The warriors that it waits for before it attacks.
FARMS_PER_BARRACKS = 5
BARRACKS = 5


class Bot:
    def __init__(self, opening: Json) -> None:
        self.kinds: dict[str, Json] = opening["kinds"]
        self.size: int = opening["size"]
        self.home: Cell = (opening["home"][0], opening["home"][1])
        teams = [side["team"] for side in opening["sides"]]
        self.enemies = {side for side, team in enumerate(teams) if team != teams[opening["side"]]}
        self.chance = random.Random(opening["chance"])  # So that a seed plays the same match again.
        self.ground: dict[Cell, Json] = {}
        self.deposits: dict[str, set[Cell]] = {"forest": set(), "quarry": set()}
        # Plots lie on a grid around the town hall, with lanes between them.
        x, y = self.home
        grid = [(x + dx, y + dy) for dx in range(-41, 40, 4) for dy in range(-41, 40, 4)]
        self.plots = sorted((plot for plot in grid if dist(plot, self.home) > 6), key=self.from_home)
        self.goal: Cell = (self.size - 1 - x, self.size - 1 - y)  # Where an enemy is likely to start.
        self.attacking = False
        self.turns = 0
        self.stock: dict[str, int] = {}
        self.mine: dict[str, list[Json]] = {}

    def think(self, turn: Json) -> Json:
        for ground in turn["ground"]:  # Only what is new or has changed.
            cell = (ground["cell"][0], ground["cell"][1])
            self.ground[cell] = ground
            for cover, cells in self.deposits.items():
                (cells.add if ground["cover"] == cover else cells.discard)(cell)
        self.stock = turn["standings"][turn["side"]]["stock"]
        self.mine = defaultdict(list)
        for entity in turn["entities"]:
            if entity["side"] == turn["side"]:
                self.mine[entity["kind"]].append(entity)
        orders = self.fight(turn) + self.gather() + self.train() + self.build()
        return {
            "orders": orders[: turn["orders_left"]],
            "note": "Attacking" if self.attacking else f"Massing: {len(self.mine['melee'])} of {ARMY} warriors",
            "marks": [{"at": self.goal, "radius": 4, "text": "goal"}]
            + [{"at": warrior["cell"], "to": self.goal} for warrior in self.mine["melee"][:1] if self.attacking],
        }

    def gather(self) -> list[Json]:
        idle = [worker for worker in self.mine["worker"] if "tasks" not in worker]
        orders = []
        for cover, cells in self.deposits.items():
            crew = [worker for worker in idle if (cover == "quarry") == (worker["id"] % 7 == 0)]
            if crew and cells:
                orders.append(order("harvest", crew, to=min(sorted(cells), key=self.from_home)))
        return orders

    def train(self) -> list[Json]:
        orders = []
        for kind in ["worker", "melee"] if len(self.mine["worker"]) < WORKERS else ["melee"]:
            makers = self.mine[self.kinds[kind]["made_by"]]
            free = [maker for maker in makers if "queue" not in maker and "site" not in maker]
            if free and self.pay(kind):
                orders.append(order("train", free, kind=kind))
        return orders

    def build(self) -> list[Json]:
        farms, barracks = len(self.mine["farm"]), len(self.mine["barracks"])
        kind = "barracks" if farms >= FARMS_PER_BARRACKS * (barracks + 1) else "farm"
        free = [w for w in self.mine["worker"] if all(task["do"] != "resume" for task in w.get("tasks", []))]
        if barracks >= BARRACKS or not free or not self.pay(kind):
            return []
        for plot in self.plots:
            if self.fits(plot, self.kinds[kind]["footprint"]):
                self.plots.remove(plot)  # If it is refused, the next turn tries another.
                return [order("build", [min(free, key=lambda w: dist(w["cell"], plot))], kind=kind, to=plot)]
        return []

    def fight(self, turn: Json) -> list[Json]:
        army = self.mine["melee"]
        self.turns += 1  # On a server, a turn may come at any tick.
        self.attacking = len(army) >= (ARMY // 3 if self.attacking else ARMY)
        seen = [e for e in turn["entities"] if e["side"] in self.enemies]
        raiders = [e for e in seen if dist(e["cell"], self.home) < 20 and "remembered" not in e]
        buildings = [e for e in seen if self.kinds[e["kind"]]["class"] == "building"]
        idle = [warrior for warrior in army if "tasks" not in warrior]
        if buildings:
            x, y = min(buildings, key=lambda e: (e["kind"] != "town_hall", e["id"]))["cell"]
            self.goal = (x, y)
        elif self.goal in self.ground or self.turns % 60 == 0 and any(self.from_home(w["cell"]) > 50 for w in idle):
            # Nobody is there, or the army has stopped short of it: search elsewhere.
            self.goal = (self.chance.randrange(self.size), self.chance.randrange(self.size))
        if idle and raiders:
            return [order("attack_move", idle, to=raiders[0]["cell"])]
        if self.attacking and idle and self.turns % 10 == 0:
            return [order("attack_move", idle, to=self.goal)]
        return []

    def from_home(self, cell: Cell) -> float:
        return dist(cell, self.home)

    def fits(self, plot: Cell, width: int) -> bool:
        cells = [self.ground.get((plot[0] + dx, plot[1] + dy), {}) for dx in range(width) for dy in range(width)]
        if any(cell.get("cover") != "soil" or "fluid" in cell for cell in cells):
            return False
        altitudes: list[int] = [cell["altitude"] for cell in cells]
        return max(altitudes) - min(altitudes) <= 1

    def pay(self, kind: str) -> bool:
        """Set the cost of a kind aside, if the stock covers it."""
        left = {name: amount - self.kinds[kind]["cost"][name] for name, amount in self.stock.items()}
        if min(left.values()) < 0:
            return False
        self.stock = left
        return True


def order(do: str, units: list[Json], **fields: Any) -> Json:
    return {"do": do, "units": [unit["id"] for unit in units], **fields}


def main() -> None:
    for line in sys.stdin:
        turn = json.loads(line)
        if "opening" in turn:
            bot = Bot(turn["opening"])
        print(json.dumps(bot.think(turn)), flush=True)


if __name__ == "__main__":
    main()
