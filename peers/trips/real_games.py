"""Scores Jamscope on recordings of 0 A.D. and OpenArena, and prints a Markdown table."""

import argparse
import csv
import itertools
import math
import os
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from engines import CACHE, HERE
from score import PAGE, diagnose, release_build, rewrite, seed_range

# Ten minutes of each game.
TURNS = 3000
FRAMES = 12_000
BOTS = 6
ARENAS = ["oa_dm1", "aggressor", "oa_dm3", "oa_dm5", "oa_shine", "wrackdm17", "oa_dm6", "kaos2", "oa_dm4", "slimefac"]
GAME_LIBRARY = "/usr/lib/openarena-server/baseoa/qagamex86_64.so"
NOBODY = 65534
# The engine confirms a finding if it reports an obstructed unit within so many metres on so many of its turns.
NEAR = 15
HELD_TURNS = 10

GOALS = ["goal_x", "goal_y"]
# What a game may send besides positions, and whether it sends its walls.
ZERO_AD = {
    "states, goals, radii and walls": (["state", *GOALS, "radius"], True),
    "states and goals": (["state", *GOALS], False),
    "goals and walls": (GOALS, True),
    "goals": (GOALS, False),
    "states": (["state"], False),
    "positions alone": ([], False),
}
OPENARENA = {"alive or dead, and radii": (["state", "radius"], False), "positions alone": ([], False)}


def record(path: Path, command: list, is_over, **options):
    """Keeps the lines that start with "@@", until one is past the end."""
    with subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True, **options
    ) as game:
        lines = (line[2:] for line in game.stdout if line.startswith("@@"))
        text = "".join(itertools.takewhile(lambda line: not (line[0].isdigit() and is_over(line)), lines))
        game.kill()
    if not text:
        sys.exit(f"{command[0]} printed no recording.")
    path.write_text(text)


def play_zero_ad(seed: int, path: Path):
    with tempfile.TemporaryDirectory() as home:
        shutil.copytree(HERE / "zero_ad", Path(home, ".local/share/0ad/mods/jamscope"))
        # The game does not start as root.
        user = {"user": NOBODY} if os.getuid() == 0 else {}
        for folder, _, _ in os.walk(home) if user else []:
            os.chown(folder, NOBODY, NOBODY)
        flags = ["nonvisual", "disable-replay", f"seed={seed}", f"aiseed={seed}", "size=192", "players=2"]
        flags += ["ai=1:petra", "ai=2:petra"]
        command = ["/usr/games/pyrogenesis", "-mod=public", "-mod=jamscope", "-autostart=random/mainland"]
        command += [f"-autostart-{flag}" for flag in flags]
        record(path, command, lambda line: int(line.split(",")[0]) >= TURNS, env={"HOME": home}, **user)


def play_openarena(seed: int, path: Path):
    with tempfile.TemporaryDirectory() as home:
        library = Path(home, "baseoa", Path(GAME_LIBRARY).name)
        library.parent.mkdir()
        build = ["cc", "-shared", "-fPIC", f'-DGAME_LIBRARY="{GAME_LIBRARY}"', HERE / "openarena.c", "-o", library]
        subprocess.run(build, check=True)
        # Frames of 50 ms, five times as fast as they are played.
        settings = dict(fs_homepath=home, net_enabled=0, dedicated=1, vm_game=0, sv_pure=0, sv_fps=100)
        settings |= dict(bot_minplayers=BOTS, bot_nochat=1, fraglimit=0, timelimit=0)
        command = ["/usr/games/openarena-server"]
        command += [word for name, value in settings.items() for word in ("+set", name, str(value))]
        command += ["+map", ARENAS[seed % len(ARENAS)], "+set", "timescale", "5"]
        record(path, command, lambda line: int(line.split(",")[0]) >= 50 * FRAMES, env={"HOME": home})


def with_only(source: Path, columns: list[str], has_walls: bool, path: Path):
    with source.open() as lines, path.open("w") as out:
        header = next(lines).strip().split(",")
        kept = [index for index, name in enumerate(header) if index < 2 or name in ["x", "y", "z", *columns]]
        for line in itertools.chain([",".join(header)], lines):
            if not line.startswith("#"):
                cells = line.strip().split(",")
                out.write(",".join(cells[index] for index in kept) + "\n")
            elif has_walls or not line.startswith("#@"):
                out.write(line)


def truth(source: Path) -> tuple[set[str], dict[int, list]]:
    """The agents with a planted fault, and where the engine says at each tick that an agent is obstructed."""
    lines = source.read_text().splitlines()
    planted = {line.split()[-1] for line in lines if line.startswith("# planted")}
    obstructed = defaultdict(list)
    for row in csv.DictReader(line for line in lines if not line.startswith("#")):
        if row.get("obstructed") == "1":
            obstructed[int(row["tick"])].append((float(row["x"]), float(row["y"])))
    return planted, obstructed


def is_confirmed(jam: dict, obstructed: dict[int, list]) -> bool:
    ticks = range(jam["start_tick"], jam["end_tick"] + 1)
    held = sum(any(math.dist(at, jam["position"]) <= NEAR for at in obstructed[tick]) for tick in ticks)
    return held >= HELD_TURNS


def rows(jamscope: str, title: str, play, variants: dict, seeds: range, shows_misses: bool):
    counts = {name: [0] * 6 for name in variants}
    for seed in seeds:
        source = CACHE / f"{play.__name__.removeprefix('play_')}-{seed}.csv"
        if not source.exists():
            play(seed, source)
        planted, obstructed = truth(source)
        for number, (name, (columns, has_walls)) in enumerate(variants.items()):
            path = source.with_stem(f"{source.stem}-{number}")
            with_only(source, columns, has_walls, path)
            found = diagnose(jamscope, path) or sys.exit(f"Jamscope failed on {path}.")
            faults = [jam for jam in found["jams"] if jam["kind"] != "queue"]
            others = [jam for jam in faults if jam["agent_name"] not in planted]
            false = [jam for jam in others if not is_confirmed(jam, obstructed)]
            named = planted.intersection(jam["agent_name"] for jam in faults)
            figures = [len(named), len(planted), len(others) - len(false), len(false)]
            figures += [len(found["jams"]) - len(faults), len(found["possible"])]
            counts[name] = [a + b for a, b in zip(counts[name], figures)]
            for jam in false if shows_misses else []:
                print(f"{path.name}: {jam['sentence']}", file=sys.stderr)
    for name, (named, planted, *rest) in counts.items():
        yield [f"{title}: {name}", f"{named} of {planted}" if planted else "–", *map(str, rest)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=seed_range, default=range(25, 30), metavar="A..B")
    parser.add_argument("--jamscope", metavar="PATH", help="the program to score, in place of a release build")
    parser.add_argument("--misses", action="store_true", help="print each fault that the engine does not confirm")
    parser.add_argument("--write", action="store_true", help="replace the table in docs/validation.md")
    arguments = parser.parse_args()
    jamscope, seeds = arguments.jamscope or release_build(), arguments.seeds
    CACHE.mkdir(parents=True, exist_ok=True)
    heading = f"Game and what it sends, seeds {seeds[0]} to {seeds[-1]}"
    table = [[heading, "Planted faults named", "Confirmed faults", "Unconfirmed faults", "Queues", "Possible"], ["---"] * 6]
    for game in [("0 A.D.", play_zero_ad, ZERO_AD), ("OpenArena", play_openarena, OPENARENA)]:
        table += rows(jamscope, *game, seeds, arguments.misses)
    text = "".join(f"| {' | '.join(cells)} |\n" for cells in table)
    print(text)
    if arguments.write:
        PAGE.write_text(rewrite(PAGE.read_text(), {"<!-- real-games -->": text}))


if __name__ == "__main__":
    main()
