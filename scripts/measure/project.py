"""The project's files, its binary, and the jars that it is measured on."""

import hashlib
import json
import os
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "clinit-dev"
CLINIT = Path(os.environ.get("CLINIT", ROOT / "build/clinit")).resolve()

Json = dict[str, Any]
Command = list[str | Path]


def script(name: str, *arguments: str) -> list[Path]:
    """The paths that one of the project's scripts prints."""
    output = subprocess.check_output([ROOT / "scripts" / name, *arguments], text=True)
    return [Path(line) for line in output.splitlines()]


def class_path(jars: Iterable[Path]) -> str:
    return ":".join(map(str, jars))


def class_count(jar: Path) -> int:
    with zipfile.ZipFile(jar) as archive:
        return sum(name.endswith(".class") for name in archive.namelist())


def last_class(jar: Path) -> str:
    with zipfile.ZipFile(jar) as archive:
        return max(name for name in archive.namelist() if name.endswith(".class") and "-" not in name)


def asm() -> list[Path]:
    return script("maven-jars", "org.ow2.asm:asm-commons:9.11")


def compiled(tool: str) -> Path:
    """The classes of the Java sources in one of this package's folders, compiled once for each version of them."""
    sources = sorted((Path(__file__).parent / tool).glob("*.java"))
    classes = CACHE / f"{tool}-{hashlib.sha256(b''.join(map(Path.read_bytes, sources))).hexdigest()[:16]}"
    if not classes.exists():
        libraries = class_path(asm())
        partial = Path(tempfile.mkdtemp(dir=CACHE))
        subprocess.run(["javac", "-cp", libraries, "-d", partial, *sources], check=True)
        partial.rename(classes)
    return classes


def check_command(inputs: Iterable[Path], context: Iterable[Path]) -> Command:
    """The class path is always given, if only as an empty folder, so that it counts as whole."""
    empty = CACHE / "empty"
    empty.mkdir(parents=True, exist_ok=True)
    return [CLINIT, "check", "--format", "json", "--classpath", class_path(context) or empty, *inputs]


def findings(inputs: Iterable[Path], context: Iterable[Path] = ()) -> list[Json]:
    done = subprocess.run(check_command(inputs, context), stdout=subprocess.PIPE, cwd=CACHE)
    if done.returncode not in (0, 1):
        sys.exit(f"clinit ended with status {done.returncode}")
    return list(json.loads(done.stdout)["findings"])


@dataclass(frozen=True)
class Corpus:
    """Real jars, and what a JVM did with some of them: the inputs. The rest are their context."""

    inputs: list[Path]
    context: list[Path]
    facts: list[Json]

    @staticmethod
    def named(name: str) -> "Corpus":
        [folder] = script("corpus", name)
        lines = [json.loads(line) for line in (ROOT / f"testdata/corpora/{name}.jsonl").read_text().splitlines()]
        inputs = [folder / line["jar"] for line in lines if "jar" in line]
        return Corpus(inputs, sorted(set(folder.glob("*.jar")) - set(inputs)), [x for x in lines if "rule" in x])
