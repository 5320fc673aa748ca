"""Writes the licences of the fonts, icons and crates that Cargo.lock puts in one target's program.

    python3 scripts/packaging/notice.py TARGET OUTPUT
"""

import json
import re
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]

# The licences that may be shipped, each with words that show a file to hold its text.
WORDING = {
    "Apache-2.0": "terms and conditions for use, reproduction, and distribution",
    "BSD-3-Clause": "may be used to endorse or promote products",
    "BSL-1.0": "boost software license - version 1.0",
    "CC0-1.0": "cc0 1.0 universal",
    "ISC": "distribute this software for any purpose with or without fee",
    "MIT": "permission is hereby granted, free of charge, to any person obtaining a copy of this software",
    "MPL-2.0": "mozilla public license version 2.0",
    "OFL-1.1": "sil open font license version 1.1",
    "Ubuntu-font-1.0": "ubuntu font licence version 1.0",
    "Unicode-3.0": "unicode license v3",
    "Zlib": "altered source versions must be plainly marked",
}
# Many crates name a licence and are published without its text.
STANDARD = {
    "Apache-2.0": ROOT / "LICENSE-APACHE",
    "MIT": HERE / "licences/MIT.txt",
    "BSL-1.0": HERE / "licences/BSL-1.0.txt",
}
# Each font file of a crate, with its credit and its own licence. A relative path starts beside the font.
FONTS = {
    "InterVariable.ttf": ("Inter", "LICENSE-Inter.txt"),
    "InterVariable-Italic.ttf": ("Inter Italic", "LICENSE-Inter.txt"),
    # The crate lacks this text. It is the LICENSE of Lucide's own package, lucide-static.
    "lucide.ttf": ("Lucide icons", HERE / "licences/Lucide.txt"),
    "Hack-Regular.ttf": ("Hack", "Hack-Regular.txt"),
    "Ubuntu-Light.ttf": ("Ubuntu Light, Copyright 2011 Canonical Ltd.", "UFL.txt"),
    "NotoEmoji-Regular.ttf": ("Noto Emoji, Copyright 2013 Google Inc.", "OFL.txt"),
    "emoji-icon-font.ttf": ("emoji-icon-font", "emoji-icon-font-mit-license.txt"),
    "egui-icons.ttf": ("egui's icons, from emoji-icon-font", "emoji-icon-font-mit-license.txt"),
}
HEADING = """Third-party licences of Jamscope for {}

Fonts and icons come first, then crates. Each text follows the names of all that it applies to.
The crates are used unchanged, and their source is at the address given, or from `cargo vendor`
in Jamscope's source. Where a crate offers a choice of licences, one is enough.
"""


def cargo(*arguments):
    command = ["cargo", *arguments, "--locked", "--all-features", "--color=never"]
    result = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, encoding="utf-8")
    if result.returncode:
        sys.exit(f"Cannot list the licences, because `cargo {arguments[0]}` failed.")
    return result.stdout


def crates(target):
    """Asks `cargo tree` which are linked, since `cargo metadata` adds the features of the tests."""
    edges = "--edges=normal,no-proc-macro"
    tree = cargo("tree", "--package=jamscope", edges, "--prefix=none", "--target", target)
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    metadata = json.loads(cargo("metadata", "--format-version=1", "--filter-platform", target))
    return [
        crate
        for crate in metadata["packages"]
        if (crate["name"], "v" + crate["version"]) in linked
        and crate["id"] not in metadata["workspace_members"]
    ]


def read(path):
    return path.read_text(encoding="utf-8", errors="replace").strip("\n") if path.is_file() else ""


def is_met(expression, texts):
    """Whether the texts hold every licence that an SPDX expression requires."""
    words = " ".join(" ".join(texts).lower().split())

    def value(term):
        if term in ("(", ")", "AND", "OR"):
            return term.lower()
        return str(term in WORDING and WORDING[term] in words)

    terms = re.findall(r"[()]|[^\s()]+(?: WITH [^\s()]+)?", expression.replace("/", " OR "))
    # Only True, False, and, or and brackets reach eval.
    return bool(terms) and eval(" ".join(map(value, terms)))


def notice(target):
    """Returns the notice, and a sentence for each licence that it lacks."""
    fonts, code, missing = {}, {}, []
    for crate in crates(target):
        name, expression = f"{crate['name']} {crate['version']}", crate["license"] or ""
        folder = Path(crate["manifest_path"]).parent
        own, bundled, of_fonts = [], [], []
        for path in sorted(folder.rglob("*")):
            inside = path.relative_to(folder)
            if not path.is_file() or inside.parts[0] in ("tests", "examples", "benches"):
                continue
            if path.suffix.lower() in (".ttf", ".otf", ".ttc", ".woff", ".woff2"):
                credit, licence = FONTS.get(path.name, (None, None))
                if text := licence and read(path.parent / licence):
                    fonts.setdefault(text, []).append(f"{credit} ({path.name} in {name})")
                    of_fonts.append(text)
                else:
                    missing.append(f"The font {path.name} in {name} has no licence text. See FONTS.")
            elif path.suffix != ".rs" and re.search(
                r"(^|/)((un)?licen[cs]e|copying|copyright|notice)", inside.as_posix(), re.I
            ):
                if len(inside.parts) == 1 or inside.parts[0] == "LICENSES":
                    own.append(read(path))
                else:
                    bundled.append((read(path), inside.as_posix()))

        # The licence of a font or of bundled data cannot stand for that of the crate's code.
        own = own or [read(path) for key, path in STANDARD.items() if key in expression][:1]
        if not is_met(expression, own + of_fonts):
            stated = expression or "no licence stated"
            missing.append(f"{name} ({stated}) lacks a known licence text. See WORDING and STANDARD.")

        authors = ", ".join(re.sub(r"\s*<.*>", "", author) for author in crate["authors"])
        credit = f"{name} ({expression}), copyright {authors or 'its authors'}"
        if crate["repository"]:
            credit += f"\n    {crate['repository']}"
        for text in dict.fromkeys(own):
            code.setdefault(text, []).append(credit)
        for text, file in bundled:
            if text not in of_fonts:
                code.setdefault(text, []).append(f"Material that comes with {name} ({file})")

    sections = [
        "\n".join(["=" * 100, *credits, "-" * 100, text, ""])
        for text, credits in [*fonts.items(), *code.items()]
    ]
    return "\n".join([HEADING.format(target), *sections]), missing


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    text, missing = notice(sys.argv[1])
    if missing:
        sys.exit("\n  ".join(["Licences are missing, by scripts/packaging/notice.py:", *missing]))
    Path(sys.argv[2]).write_bytes(text.encode())
