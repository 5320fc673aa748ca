"""Starts an engine and talks to it. Each takes these lines, with lengths in metres:

    floor X Y ...               begins a new level with this outline
    bake X Y ...                an obstacle of the navmesh
    solid X Y ...               a collider; `hollow` is one that has only edges
    build RADIUS RATE AVOIDS    bakes the navmesh, and sets the steps a second
    add X Y RADIUS SPEED        an agent, numbered from 0; with no speed it cannot be pushed
    go ID X Y                   answers with the path
    stop ID, put ID X Y, remove ID
    step COUNT                  answers with every agent's position

An answer is a line of coordinates that starts with `=`.
"""

import subprocess
from enum import Enum
from pathlib import Path

from geometry import Point

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
CACHE = ROOT / "target" / "trips"


class Engine(Enum):
    DETOUR = "detour"
    GODOT = "godot"

    @property
    def title(self) -> str:
        return "DetourCrowd" if self is Engine.DETOUR else "Godot 4"

    @property
    def source(self) -> Path:
        return HERE / ("crowd.cpp" if self is Engine.DETOUR else "godot/crowd.gd")

    def command(self) -> list:
        if self is Engine.GODOT:
            flags = ["--headless", "--fixed-fps", "10", "--path", self.source.parent, "--script", self.source.name]
            return [ROOT / "scripts" / "godot4", *flags]
        return [compiled(self.source)]


def compiled(source: Path) -> Path:
    program = CACHE / source.stem
    if not program.exists() or program.stat().st_mtime < source.stat().st_mtime:
        flags = ["-O2", "-std=c++17", "-I/usr/include/recastnavigation", "-lDetourCrowd", "-lDetour", "-lRecast"]
        subprocess.run(["c++", source, *flags, "-o", program], check=True)
    return program


class Link:
    """The engine starts at the first order, so that scoring cached cases needs none."""

    def __init__(self, engine: Engine):
        self.engine = engine
        self.process = None

    def tell(self, *words) -> None:
        if not self.process:
            pipe = subprocess.PIPE
            self.process = subprocess.Popen(self.engine.command(), stdin=pipe, stdout=pipe, text=True)
        texts = (f"{word.real:.4f} {word.imag:.4f}" if isinstance(word, complex) else str(word) for word in words)
        self.process.stdin.write(" ".join(texts) + "\n")

    def ask(self, *words) -> list[Point]:
        self.tell(*words)
        self.process.stdin.flush()
        for line in self.process.stdout:
            if line.startswith("="):
                numbers = list(map(float, line[1:].split()))
                return list(map(complex, numbers[::2], numbers[1::2]))
        raise RuntimeError(f"{self.engine.title} ended without answering `{words[0]}`.")

    def close(self) -> None:
        if self.process:
            self.process.communicate()
