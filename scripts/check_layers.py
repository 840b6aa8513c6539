"""Fails if a module of the library uses one that is not in a layer below it, and so if there is any cycle.

The layers are the paragraphs of `mod` lines in lib.rs. Each module is compiled with only the layers below it. That also
finds what imports would not show, such as a call of a method that a higher module adds to `Question`.
"""

import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LIBRARY = Path("crates/denumerant/src/lib.rs")


def layers() -> list[list[str]]:
    """From the bottom up, without the modules that only tests use."""
    source = re.sub(r"#\[cfg\(test\)\]\nmod \w+;", "", (ROOT / LIBRARY).read_text(encoding="utf-8"))
    paragraphs = [re.findall(r"^mod (\w+);", paragraph, re.MULTILINE) for paragraph in source.split("\n\n")]
    return [modules for modules in reversed(paragraphs) if modules]


def compiles(workspace: Path, modules: list[str]) -> bool:
    declarations = "".join(f"mod {module};\n" for module in modules)
    (workspace / LIBRARY).write_text(f"#![allow(warnings, missing_docs)]\n{declarations}", encoding="utf-8")
    check = ["cargo", "check", "--quiet", "--locked", "--package", "denumerant", "--target-dir", str(ROOT / "target")]
    return subprocess.run(check, cwd=workspace, check=False).returncode == 0


def main() -> int:
    below: list[str] = []
    with tempfile.TemporaryDirectory() as folder:
        workspace = Path(folder)
        for name in ["bench", "crates"]:
            shutil.copytree(ROOT / name, workspace / name)
        for name in ["Cargo.toml", "Cargo.lock"]:
            shutil.copy(ROOT / name, workspace)
        for layer in layers():
            for module in layer:
                if not compiles(workspace, [*below, module]):
                    print(f"`{module}` may use only the layers below it: {', '.join(below)}", file=sys.stderr)
                    return 1
            below += layer
    print(f"The library's {len(below)} modules keep to their layers.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
