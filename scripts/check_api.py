"""Fails if a program written against the released Rust crates might no longer compile.

cargo-semver-checks, which must be on PATH, finds what was removed or restricted. It does not compare the types in
signatures, so those are compared here, in rustdoc's JSON.
"""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
RELEASED = "ee569fa"
# Each package, and the name of its library.
PACKAGES = {"denumerant": "denumerant", "denumerant-cli": "denumerant_cli"}


def document(checkout: Path, package: str, destination: Path) -> Path:
    """Writes the JSON for the documented items of a package."""
    target = ROOT / "target/api"
    unstable = {**os.environ, "RUSTC_BOOTSTRAP": "1"}
    command = ["cargo", "rustdoc", "--quiet", "--locked", "--lib", "--package", package, "--target-dir", str(target)]
    subprocess.run([*command, "-Zunstable-options", "--output-format=json"], cwd=checkout, env=unstable, check=True)
    return (target / "doc" / f"{PACKAGES[package]}.json").replace(destination)


def plain(node: Any) -> Any:
    """A type without what is free to change: numbering, the modules in its paths, and the names of arguments."""
    if isinstance(node, list):
        return [plain(part) for part in node]
    if not isinstance(node, dict):
        return node
    kept = {key: plain(part) for key, part in node.items() if key not in ("id", "items", "provided_trait_methods")}
    if "path" in kept:
        kept["path"] = kept["path"].rpartition("::")[2]
    if "is_c_variadic" in kept:
        kept["inputs"] = [argument_type for _, argument_type in kept["inputs"]]
    return kept


def members(inner: Any) -> Iterator[int]:
    """The items that an item holds or exports."""
    for key, part in inner.items() if isinstance(inner, dict) else ():
        if key in ("items", "impls", "variants", "fields", "tuple"):
            yield from (member for member in part if isinstance(member, int))
        elif key == "use":
            yield part["id"]
        else:
            yield from members(part)


def signatures(path: Path) -> dict[str, str]:
    """The signature of each function, field, type and `impl` that a program can name, and where it is defined."""
    crate = json.loads(path.read_text(encoding="utf-8"))
    found = {}
    pending: list[tuple[int, Any]] = [(crate["root"], None)]
    while pending:
        key, owner = pending.pop()
        if not (item := crate["index"].get(str(key))):
            continue
        ((kind, inner),) = item["inner"].items()
        # The compiler's own `impl`s are left to cargo-semver-checks, and blanket ones follow from the others.
        if kind == "impl" and (inner["is_synthetic"] or inner["blanket_impl"]):
            continue
        if kind in ("function", "struct_field", "assoc_type", "type_alias", "impl"):
            signature = json.dumps([owner, item["name"], plain(inner)], sort_keys=True)
            found[signature] = f"{item['name'] or 'impl'} at {item['span']['filename']}:{item['span']['begin'][0]}"
        pending += [(member, plain(inner) if kind == "impl" else item["name"]) for member in members(item["inner"])]
    return found


def is_kept(released: Path, package: str) -> bool:
    before = document(released, package, ROOT / "target/api/released.json")
    after = document(ROOT, package, ROOT / "target/api/present.json")
    files = ["--baseline-rustdoc", str(before), "--current-rustdoc", str(after)]
    semver = subprocess.run(["cargo", "semver-checks", "--release-type", "minor", *files], check=False)
    present = signatures(after)
    changed = [name for signature, name in signatures(before).items() if signature not in present]
    for name in changed:
        print(f"The released signature has changed: {name}", file=sys.stderr)
    return semver.returncode == 0 and bool(present) and not changed


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.run(["git", "archive", RELEASED], cwd=ROOT, capture_output=True, check=True).stdout
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        kept = [is_kept(Path(folder), package) for package in PACKAGES]
    return 0 if all(kept) else 1


if __name__ == "__main__":
    sys.exit(main())
