"""Scores Jamscope's command line on runs from DetourCrowd and Godot 4, and prints Markdown tables."""

import argparse
import json
import math
import re
import subprocess
import sys
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import cases
import houses
from cases import HEALTHY, Truth
from engines import ROOT, Engine, Link
from faults import FAULTS

# In body widths: one for the body beside the fault, one for rounding to a cell, and one for the door's
# half width. A room is at least eleven wide, so a finding this near sends its reader to the right spot.
TOLERANCE = 3
# In a house, in metres and with the height.
HOUSE_TOLERANCE = 2
PAGE = ROOT / "docs" / "validation.md"


@dataclass
class Result:
    engine: Engine
    name: str
    path: Path
    truth: Truth
    # None if the case does not count, or if Jamscope failed on it.
    jams: list[dict] | None

    def widths_off(self, jam: dict) -> float:
        if not jam.get("position") or not self.truth.places:
            return math.inf
        return min(math.dist(jam["position"][:2], place) for place in self.truth.places) / self.truth.body_width

    def is_right(self) -> bool:
        if self.jams is None:
            return False
        if self.truth.kind is None:
            return all(jam["kind"] == "queue" for jam in self.jams)
        return any(
            jam["kind"] == self.truth.kind
            and (not self.truth.causes or cause_of(jam) in self.truth.causes)
            and self.widths_off(jam) <= TOLERANCE
            for jam in self.jams[:1]
        )


def cause_of(jam: dict) -> str | None:
    return (jam.get("cause") or {}).get("kind")


def diagnose(jamscope: str, path: Path, *flags) -> dict | None:
    done = subprocess.run([jamscope, "run", path, *flags, "--json"], capture_output=True, text=True)
    try:
        return json.loads(done.stdout)
    except json.JSONDecodeError:
        print(f"Jamscope failed on {path}: {done.stderr.strip()}", file=sys.stderr)
        return None


def jams_in(jamscope: str, path: Path, *flags) -> list[dict] | None:
    return (diagnose(jamscope, path, *flags) or {}).get("jams")


def describe_miss(result: Result) -> str:
    truth = result.truth
    expected = f"{truth.kind}/{'|'.join(truth.causes)} at {truth.places[:3]}" if truth.kind else "healthy"
    lines = [str(result.path), f"  truth: {expected}, bodies {truth.body_width:.2f} wide. {truth.evidence}"]
    jams = [jam for jam in result.jams or [] if truth.kind or jam["kind"] != "queue"]
    for jam in jams[:3]:
        off = f", {result.widths_off(jam):.1f} widths off" if truth.kind else ""
        lines.append(f"  found: {jam['kind']}/{cause_of(jam)} at {jam.get('position')}{off}. {jam.get('sentence')}")
    return "\n".join(lines if jams else lines + ["  found: nothing"])


def row(label: str, results: list[Result], engines: list[Engine]) -> list[str]:
    def tally(chosen: list[Result]) -> str:
        counted = [result for result in chosen if result.truth.counts]
        return f"{sum(result.is_right() for result in counted)} of {len(counted)}" if counted else "–"

    by_engine = [tally([result for result in results if result.engine is engine]) for engine in engines]
    return [label, *by_engine, tally(results), str(sum(len(result.truth.dropped) for result in results))]


def table(heading: str, labels: dict[str, str], results: list[Result], engines: list[Engine]) -> str:
    rows = [[heading, *(engine.title for engine in engines), "Right", "Runs dropped"], ["---"] * (len(engines) + 3)]
    for name, label in labels.items():
        if named := [result for result in results if result.name == name]:
            rows.append(row(label, named, engines))
    rows.append(row("**All**", [result for result in results if result.name in labels], engines))
    return "".join(f"| {' | '.join(cells)} |\n" for cells in rows)


def tables(results: list[Result], engines: list[Engine], seeds: range) -> dict[str, str]:
    span = f"seeds {seeds[0]} to {seeds[-1]}"
    faults = {name: f"`{fault.kind}`: {name.replace('_', ' ')}" for name, fault in FAULTS.items()}
    games = {name: name.replace("_bare", ", with no states").capitalize() for name in HEALTHY}
    return {
        "<!-- trips-planted -->": table(f"Planted fault, {span}", faults, results, engines),
        "<!-- trips-healthy -->": table(f"Healthy run, {span}", games, results, engines),
    }


def house_table(jamscope: str, seeds: range, tells_misses: bool) -> str:
    """Nobody in a house goes through a wall, falls or stands on another, so any such finding is false."""
    rows = [[f"Narrow place, seeds {seeds[0]} to {seeds[-1]}", "Named first", "With a false finding", "Runs dropped"], ["---"] * 4]
    for name in houses.NAMES:
        made = [case for seed in seeds if (case := houses.make(name, seed))]
        right = false = 0
        for case in made:
            jams = jams_in(jamscope, case.mesh, "--recording", case.recording) or []
            gaps = [math.dist(jam["position"], case.place) for jam in jams]
            is_right = bool(jams) and (jams[0]["kind"], cause_of(jams[0])) == ("queue", "door") and gaps[0] <= HOUSE_TOLERANCE
            wrong = [jam for jam in jams if jam["kind"] in ("wall_breach", "overlap", "fall", "teleport", "unreachable")]
            right, false = right + is_right, false + bool(wrong)
            if tells_misses and (wrong or not is_right):
                print(f"{case.mesh}\n  truth: {houses.words(case.place)}. {case.evidence}")
                for jam, gap in zip(jams, gaps):
                    if jam in jams[:2] + wrong[:2]:
                        print(f"  found: {jam['kind']}, {gap:.1f} m off. {jam['sentence']}", flush=True)
        rows.append([name.capitalize(), f"{right} of {len(made)}", str(false), str(sum(case.dropped for case in made))])
    return "".join(f"| {' | '.join(cells)} |\n" for cells in rows)


def rewrite(page: str, marked: dict[str, str]) -> str:
    """Each table follows a comment that names it."""
    for marker, text in marked.items():
        page, count = re.subn(rf"^{marker}\n(\|.*\n)*", lambda _: f"{marker}\n{text}", page, flags=re.MULTILINE)
        if not count:
            sys.exit(f"{PAGE} has no line {marker}.")
    return page


def seed_range(text: str) -> range:
    first, _, last = text.partition("..")
    if not (seeds := range(int(first), int(last or first) + 1)):
        raise ValueError(text)
    return seeds


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/validate-trips", description=__doc__)
    parser.add_argument("--seeds", type=seed_range, default="700..719", metavar="A..B", help="both ends count (700..719; tune on lower ones)")
    parser.add_argument("--engine", choices=[engine.value for engine in Engine])
    parser.add_argument("--only", choices=[*FAULTS, *HEALTHY], metavar="NAME", help="one of: %(choices)s")
    parser.add_argument("--houses", action="store_true", help="score 3D houses in DetourCrowd, and not flat levels")
    parser.add_argument("--jamscope", metavar="PATH", help="the program to score, in place of a release build")
    parser.add_argument("--misses", action="store_true", help="print the truth and the findings of each miss")
    parser.add_argument("--write", action="store_true", help="replace the tables in docs/validation.md")
    return parser.parse_args()


def release_build() -> str:
    command = ["cargo", "build", "--release", "--locked", "--bin", "jamscope"]
    command.append("--message-format=json-render-diagnostics")
    messages = subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True).stdout
    return next(filter(None, (json.loads(line).get("executable") for line in messages.splitlines())))


def flat_tables(jamscope: str, arguments: argparse.Namespace) -> dict[str, str]:
    engines = [Engine(arguments.engine)] if arguments.engine else list(Engine)
    results = []
    for engine in engines:
        names = [name for name in cases.names(engine) if arguments.only in (None, name)]
        with closing(Link(engine)) as link:
            for seed in arguments.seeds:
                for name in names:
                    path, truth = cases.fetch(link, name, seed)
                    result = Result(engine, name, path, truth, jams_in(jamscope, path) if truth.counts else None)
                    results.append(result)
                    if arguments.misses and truth.counts and not result.is_right():
                        print(describe_miss(result), end="\n\n", flush=True)
    return tables(results, engines, arguments.seeds)


def main() -> None:
    arguments = parse_arguments()
    jamscope = arguments.jamscope or release_build()
    if arguments.houses:
        marked = {"<!-- trips-houses -->": house_table(jamscope, arguments.seeds, arguments.misses)}
    else:
        marked = flat_tables(jamscope, arguments)
    print("\n".join(f"{marker}\n{text}" for marker, text in marked.items()), end="")
    if arguments.write:
        PAGE.write_text(rewrite(PAGE.read_text(), marked))


if __name__ == "__main__":
    main()
