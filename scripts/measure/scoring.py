"""Holds findings against what a JVM did.

found:     the share of required JVM facts that a warning or error covers; for failures and Cleaner a note will do.
           Facts with one root cause share one point.
confirmed: the share of warnings and errors with JVM facts for at least half of their classes. One run in one
           environment cannot take every branch, so only cycles, reads and errors can come near 100%.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import mean

from measure.project import Json

FAMILIES = {
    "cycle-deadlock": "cycles",
    "early-read": "reads",
    "self-instantiation": "reads",
    "thread-start": "threads",
    "wait-deadlock": "threads",
    "blocking-io": "blocking",
    "init-throws": "failures",
    "missing-class": "failures",
    "missing-member": "failures",
    "missing-resource": "failures",
}


def gates(finding: Json) -> bool:
    return bool(finding["level"] != "note")


def same(fact: Json, finding: Json) -> bool:
    if FAMILIES[fact["rule"]] != FAMILIES.get(finding["rule"]):
        return False
    if "field" in fact and "field" in finding:
        return bool(fact["field"] == finding.get("field"))
    return len(set(fact["classes"]) & set(finding["classes"])) >= (2 if fact["rule"] == "cycle-deadlock" else 1)


def backed(finding: Json, facts: list[Json]) -> bool:
    shown = {name for fact in facts if same(fact, finding) for name in fact["classes"]}
    return bool(shown) and 2 * len(shown & set(finding["classes"])) >= len(finding["classes"])


def note_will_do(fact: Json) -> bool:
    return FAMILIES[fact["rule"]] == "failures" or fact["detail"].startswith("java.lang.ref.Cleaner")


def root_cause(fact: Json) -> str:
    if fact["rule"] == "cycle-deadlock" or "field" in fact:
        return str(fact["classes"][0])
    what, site = fact["detail"].rsplit(" at ", 1)
    if fact["rule"] == "missing-class":
        return str(what.rpartition("/")[0])
    if fact["rule"] == "init-throws":
        return str(what + fact["classes"][0].rpartition(".")[0])
    return str(site.rpartition(".")[0])


def share(hits: Sequence[float]) -> str:
    return f"{100 * sum(hits) / len(hits):.1f}%" if hits else "-"


@dataclass(frozen=True)
class Score:
    """One family of rules."""

    causes: list[float]
    confirmed: list[bool]
    missed: list[Json]
    unconfirmed: list[Json]

    @staticmethod
    def of(family: str, findings: list[Json], facts: list[Json]) -> "Score":
        facts = [fact for fact in facts if FAMILIES.get(fact["rule"]) == family]
        findings = [finding for finding in findings if FAMILIES.get(finding["rule"]) == family]
        gating = list(filter(gates, findings))
        causes: dict[str, list[bool]] = {}
        missed = []
        for fact in (fact for fact in facts if fact["required"]):
            found = any(same(fact, finding) for finding in (findings if note_will_do(fact) else gating))
            causes.setdefault(root_cause(fact), []).append(found)
            if not found:
                missed.append(fact)
        confirmed = [backed(finding, facts) for finding in gating]
        unconfirmed = [finding for finding, hit in zip(gating, confirmed, strict=True) if not hit]
        return Score([mean(hits) for hits in causes.values()], confirmed, missed, unconfirmed)
