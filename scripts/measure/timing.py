"""What a command costs."""

import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from measure.project import CACHE, Command


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float
    mib: float

    def cells(self) -> list[str]:
        return [f"{self.seconds:.3f} s", f"{self.cpu_seconds:.3f} s", f"{self.mib:.0f} MiB"]


def cost_of(command: Command) -> Cost:
    """Peak memory comes from time(1): a child of this process would start with Python's own peak."""
    with tempfile.NamedTemporaryFile("r") as peak, tempfile.TemporaryFile("w+") as errors:
        start = time.perf_counter()
        timed: Command = ["time", "--quiet", "--format=%M", f"--output={peak.name}", *command]
        child = subprocess.Popen(timed, stdout=subprocess.DEVNULL, stderr=errors, cwd=CACHE)
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - start
        # Status 1 only means findings.
        if (code := os.waitstatus_to_exitcode(status)) not in (0, 1):
            errors.seek(0)
            sys.exit(f"{Path(command[0]).name} ended with status {code}\n{errors.read()[-2000:]}")
        return Cost(seconds, usage.ru_utime + usage.ru_stime, int(peak.read()) / 1024)


def median_costs(commands: dict[str, Command], rounds: int) -> dict[str, Cost]:
    """The commands take turns, so that a busy spell on the machine slows them all alike."""
    runs = [{name: cost_of(command) for name, command in commands.items()} for _ in range(rounds)]
    return {
        name: Cost(
            median(run[name].seconds for run in runs),
            median(run[name].cpu_seconds for run in runs),
            median(run[name].mib for run in runs),
        )
        for name in commands
    }
