"""Initializes classes on a real JVM, each in a fresh loader, and reports what their initializers did."""

import json
import select
import shutil
import subprocess
import tempfile
import zipfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from measure import project
from measure.project import Json

REQUESTS_PER_JVM = 300
SECONDS_PER_REQUEST = 30


def observer_options(scratch: Path) -> list[str]:
    """The JDK's own classes call the probe, so it goes on the boot class path, apart from the agent."""
    classes = project.compiled("observer")
    (scratch / "boot/observer").mkdir(parents=True)
    for probe in classes.glob("observer/Probe*.class"):
        shutil.copy(probe, scratch / "boot/observer")
    with zipfile.ZipFile(scratch / "agent.jar", "w") as agent:
        agent.writestr("META-INF/MANIFEST.MF", "Premain-Class: observer.Agent\nCan-Retransform-Classes: true\n")
    return [
        f"-Xbootclasspath/a:{scratch / 'boot'}",
        f"-javaagent:{scratch / 'agent.jar'}",
        f"--class-path={project.class_path([classes, *project.asm()])}",
    ]


class Jvm:
    """A worker JVM with no network and a scratch home, restarted whenever the code it runs ends or wedges it."""

    def __init__(self, class_path: list[Path], properties: Iterable[str] = ()) -> None:
        self.scratch = tempfile.TemporaryDirectory()
        self.command = [
            *("unshare", "--net", "--map-root-user", "java", *observer_options(Path(self.scratch.name))),
            *("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx3g", "-XX:-OmitStackTraceInFastThrow"),
            *("-Djava.awt.headless=true", "-Djava.util.concurrent.ForkJoinPool.common.parallelism=4"),
            *(f"-Duser.home={self.scratch.name}", f"-Djava.io.tmpdir={self.scratch.name}"),
            *(f"-D{setting}" for setting in properties),
            *("observer.Worker", *(str(path.resolve()) for path in class_path)),
        ]
        self.process: subprocess.Popen[str] | None = None
        self.served = 0

    def ask(self, *words: str) -> Any:
        if self.process is None:
            self.process = subprocess.Popen(
                self.command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                text=True,
                errors="replace",
                cwd=self.scratch.name,
            )
            self.served = 0
        assert self.process.stdin and self.process.stdout
        self.served += 1
        try:
            print(*words, sep="\t", file=self.process.stdin, flush=True)
            ready = select.select([self.process.stdout], [], [], SECONDS_PER_REQUEST)[0]
            answer = json.loads(self.process.stdout.readline()) if ready else None
        except (OSError, ValueError):
            answer = None
        if answer is None or self.served >= REQUESTS_PER_JVM or isinstance(answer, dict) and answer["hung"]:
            self.stop()
        return answer

    def stop(self) -> None:
        if self.process:
            self.process.kill()
            self.process.wait()
        self.process = None

    def deadlocks(self, a: str, b: str) -> bool:
        return any((self.ask("race", *order) or {}).get("deadlock") for order in ((a, b), (b, a)))


def observe(jvm: Jvm, jars: list[Path]) -> list[Json]:
    """Every hazard that the JVM shows for the classes of these jars.

    `required`: plain code in any package can make it happen. `harmless`: a read that only tests for null, or a cycle
    whose other classes are all anonymous or private. The rest may or may not be worth a finding.
    """
    classes = {c["name"]: c for jar in jars for c in jvm.ask("list", str(jar.resolve()))}
    entered: dict[str, set[str]] = {}
    facts: dict[tuple[str, str, str], Json] = {}
    for name in (n for n, c in classes.items() if c["initializer"]):
        answer = jvm.ask("init", name) or {"entered": [], "events": []}
        entered[name] = classes.keys() & answer["entered"]
        for event in (e for e in answer["events"] if e["owner"] in classes):
            reachable = classes[name]["open"] or name == event["owner"] and not event["viaCycle"]
            fact = {
                "rule": event["rule"],
                "classes": [event["owner"]],
                "required": event["required"] and reachable,
                "harmless": bool(event["field"]) and not event["required"],
                "first": name,
                "detail": event["detail"],
            }
            if event["field"]:
                fact["field"] = event["field"]
            key = (event["rule"], event["owner"], event["field"])
            if key not in facts or (fact["required"], facts[key]["harmless"]) > (
                facts[key]["required"],
                fact["harmless"],
            ):
                facts[key] = fact
    return [facts[key] for key in sorted(facts)] + cycles(jvm, classes, entered)


def cycles(jvm: Jvm, classes: dict[str, Json], entered: dict[str, set[str]]) -> list[Json]:
    """Races each two classes that initialize one another, and joins the pairs that deadlock into groups."""

    def reach(name: str) -> set[str]:
        if name not in entered:
            entered[name] = {name}.union(*(reach(p) for p in classes[name]["parents"] if p in classes))
        return entered[name]

    def both_open(pair: tuple[str, str]) -> bool:
        return all(classes[name]["open"] for name in pair)

    pairs = {
        (a, b) for a in list(entered) for b in entered[a] if a != b and not classes[b]["enumBody"] and a in reach(b)
    }
    groups: dict[str, Json] = {}
    for a, b in sorted(pairs, key=lambda pair: (not both_open(pair), pair)):
        if a in groups and groups[a] is groups.get(b) or (b, a) in pairs and b < a or not jvm.deadlocks(a, b):
            continue
        fresh = {
            "rule": "cycle-deadlock",
            "classes": [a, b],
            "required": both_open((a, b)),
            "detail": f"race {a} against {b}",
        }
        parts = [groups[name] for name in (a, b) if name in groups] + [fresh]
        merged = max(parts, key=lambda g: g["required"]) | {"classes": sorted({n for g in parts for n in g["classes"]})}
        groups |= dict.fromkeys(merged["classes"], merged)
    return [
        group | {"harmless": sum(not classes[n]["hidden"] for n in group["classes"]) < 2}
        for name, group in sorted(groups.items())
        if name == group["classes"][0]
    ]
