"""Makes each case and keeps it, with its truth, until a source of the generator changes."""

import hashlib
import json
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from random import Random

import judge
import recording
from engines import CACHE, HERE, Engine, Link
from faults import FAULTS, Fault, Proof
from geometry import Point
from healthy import GAMES
from recording import Detail, Style
from scene import Scene

# A run that does not count is dropped, and another level is tried in its place.
MOST_ATTEMPTS = 10
# Each healthy game is recorded once with states, and once with goals or positions only.
HEALTHY = {game.__name__ + suffix: game for game in GAMES for suffix in ("", "_bare")}


@dataclass
class Truth:
    """Lengths are in the recording's units. A healthy run has no kind."""

    sources: str
    dropped: list[str] = field(default_factory=list)
    counts: bool = False
    kind: str | None = None
    causes: list[str] = field(default_factory=list)
    places: list[list[float]] = field(default_factory=list)
    body_width: float = 0
    evidence: str = ""


@dataclass
class Run:
    scene: Scene
    places: list[Point] = field(default_factory=list)
    evidence: str = ""


class Dropped(Exception):
    pass


def names(engine: Engine) -> list[str]:
    return [name for name, fault in FAULTS.items() if engine in fault.engines] + list(HEALTHY)


def fingerprint(engine: Engine) -> str:
    sources = [path for path in sorted(HERE.glob("*.py")) if path.name not in ("score.py", "houses.py")] + [engine.source]
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:16]


def run_planted(link: Link, seed: str, fault: Fault) -> Run:
    scene, control = (Scene(link, seed, width) for width in fault.doors)
    plant, control_plant = fault.set_up(scene, True), fault.set_up(control, False)
    victims, twins = plant.victims, control_plant.victims
    scene.game.play(scene.stage)
    if not judge.is_healthy(scene.game, scene.stage, excused=victims):
        raise Dropped("The engine held up a bystander.")
    if fault.all_arrive and judge.arrivals(victims) < len(victims):
        raise Dropped("A victim failed to arrive, which is another fault.")
    control.game.play(control.stage)
    if not judge.is_healthy(control.game, control.stage):
        raise Dropped("The engine held up a unit without the fault.")
    if fault.proof is Proof.DELAY and not judge.costs_time(victims, twins):
        raise Dropped("The fault cost no time.")
    if not (places := plant.places(control_plant)):
        raise Dropped("The positions do not show the fault.")
    outcomes = (f"{judge.arrivals(units)} arrive in {judge.mean_seconds(units):.1f} s" for units in (victims, twins))
    return Run(scene, places, "Of {} victims, {}; without the fault, {}.".format(len(victims), *outcomes))


def run_healthy(link: Link, seed: str, name: str, detail: Detail) -> Run:
    scene = Scene(link, seed)
    HEALTHY[name](scene, detail is Detail.STATES)
    scene.game.play(scene.stage)
    if not judge.is_healthy(scene.game, scene.stage):
        raise Dropped("The engine held up a unit.")
    return Run(scene)


def choose_style(name: str, random: Random) -> Style:
    if name in FAULTS:
        style = Style.choose(random, Detail.STATES if random.random() < 0.75 else Detail.GOALS)
        return replace(style, has_radius=True) if FAULTS[name].needs_radius else style
    is_bare = name.endswith("_bare")
    return Style.choose(random, random.choice([Detail.GOALS, Detail.POSITIONS]) if is_bare else Detail.STATES)


def make(link: Link, name: str, path: Path) -> Truth:
    truth, fault = Truth(fingerprint(link.engine)), FAULTS.get(name)
    style = choose_style(name, Random(path.stem))
    path.unlink(missing_ok=True)
    for attempt in range(MOST_ATTEMPTS):
        seed = f"{path.stem} {attempt}"
        try:
            run = run_planted(link, seed, fault) if fault else run_healthy(link, seed, name, style.detail)
        except Dropped as reason:
            truth.dropped.append(str(reason))
            continue
        path.write_text(recording.write(run.scene.game, run.scene.stage, style))
        truth.counts, truth.evidence, truth.body_width = True, run.evidence, run.scene.width * style.scale
        truth.places = [[round(at.real, 2), round(at.imag, 2)] for at in map(style.place, dict.fromkeys(run.places))]
        if fault:
            truth.kind, truth.causes = fault.kind, list(fault.causes)
        break
    return truth


def fetch(link: Link, name: str, seed: int) -> tuple[Path, Truth]:
    CACHE.mkdir(parents=True, exist_ok=True)
    path = CACHE / f"{link.engine.value}-{name}-{seed}.csv"
    truth_path = path.with_suffix(".json")
    if truth_path.exists():
        saved = json.loads(truth_path.read_text())
        if saved["sources"] == fingerprint(link.engine) and path.exists() == saved["counts"]:
            return path, Truth(**saved)
    truth = make(link, name, path)
    truth_path.write_text(json.dumps(asdict(truth)) + "\n")
    return path, truth
