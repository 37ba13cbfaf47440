"""Runs SpotBugs and Error Prone, and words what they report as findings under the rule that they mean."""

import re
import subprocess
import tempfile
from collections.abc import Iterable
from pathlib import Path
from xml.etree import ElementTree

from measure import project
from measure.project import Command, Json

SPOTBUGS = "com.github.spotbugs:spotbugs:4.10.5"
# The newest release that runs on JDK 17.
ERROR_PRONE = "com.google.errorprone:error_prone_core:2.42.0"

SPOTBUGS_RULES = {
    "IC_INIT_CIRCULARITY": "cycle-deadlock",
    "IC_SUPERCLASS_USES_SUBCLASS_DURING_INITIALIZATION": "cycle-deadlock",
    "SI_INSTANCE_BEFORE_FINALS_ASSIGNED": "self-instantiation",
}
JAVAC_PACKAGES = ("api", "code", "comp", "file", "main", "model", "parser", "processing", "tree", "util")


def spotbugs_command(inputs: Iterable[Path], context: list[Path], report: Path) -> Command:
    """Only the two detectors that concern initialization are run."""
    return [
        *("java", "-XX:MaxRAMPercentage=50", "-cp", project.class_path(project.script("maven-jars", SPOTBUGS))),
        *("edu.umd.cs.findbugs.FindBugs2", "-quiet", "-effort:max", "-low", f"-xml={report}"),
        *("-visitors", "InitializationChain,FindPuzzlers"),
        *(("-auxclasspath", project.class_path(context)) if context else ()),
        *inputs,
    ]


def spotbugs_findings(report: Path) -> list[Json]:
    """It reports a cycle once for each of its classes; those that share a class become one finding, as in clinit."""
    findings: list[Json] = []
    for bug in ElementTree.parse(report).iter("BugInstance"):
        if rule := SPOTBUGS_RULES.get(bug.attrib["type"]):
            classes = {element.attrib["classname"] for element in bug.findall("Class")}
            for other in [other for other in findings if other["rule"] == rule and classes & set(other["classes"])]:
                findings.remove(other)
                classes.update(other["classes"])
            findings.append({"rule": rule, "level": "warning", "classes": sorted(classes)})
    return findings


def error_prone_flags(sources: Iterable[Path]) -> set[str]:
    """The names of the cases in which ClassInitializationDeadlock fires."""
    with tempfile.TemporaryDirectory() as folder:
        for source in sources:
            # Several cases end in a class Demo, which is no part of the case.
            (Path(folder) / source.name).write_text(source.read_text().partition("\nclass Demo")[0])
        command: Command = [
            "javac",
            *(f"-J--add-opens=jdk.compiler/com.sun.tools.javac.{name}=ALL-UNNAMED" for name in JAVAC_PACKAGES),
            *("-processorpath", project.class_path(project.script("maven-jars", ERROR_PRONE))),
            *("-XDcompilePolicy=simple", "--should-stop=ifError=FLOW", "-Xmaxwarns", "10000", "-d", folder),
            "-Xplugin:ErrorProne -XepDisableAllChecks -Xep:ClassInitializationDeadlock:WARN",
            *Path(folder).glob("*.java"),
        ]
        messages = subprocess.run(command, check=True, capture_output=True, text=True).stderr
    return set(re.findall(r"(\w+)\.java:\d+: warning: \[ClassInitializationDeadlock\]", messages))
