"""What one run of a command costs."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple


class Cost(NamedTuple):
    cpu_seconds: float
    peak_mib: float

    def __str__(self) -> str:
        return f"{self.cpu_seconds:.3f} s, {self.peak_mib:.0f} MiB"


def cost_of(command: list[str], expected_status: int = 0, cwd: Path | None = None) -> Cost:
    """GNU time takes the peak: a child of Python would start with Python's."""
    with tempfile.TemporaryFile() as errors, tempfile.NamedTemporaryFile("r") as peak_kib:
        timed = ["time", "--quiet", "--format=%M", f"--output={peak_kib.name}", *command]
        process = subprocess.Popen(timed, stdout=subprocess.DEVNULL, stderr=errors, cwd=cwd)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode != expected_status:
            errors.seek(0)
            sys.exit(f"{' '.join(command)} gave {process.returncode}:\n{errors.read().decode()}")
        return Cost(usage.ru_utime + usage.ru_stime, int(peak_kib.read()) / 1024)
