"""What one run of a command costs."""

import os
import subprocess
import sys
import tempfile
from typing import NamedTuple

MAXRSS_UNITS_PER_MIB = 2**20 if sys.platform == "darwin" else 2**10


class Cost(NamedTuple):
    cpu_seconds: float
    peak_mib: float

    def __str__(self) -> str:
        return f"{self.cpu_seconds:.3f} s, {self.peak_mib:.0f} MiB"


def cost_of(command: list[str], expected_status: int = 0) -> Cost:
    """A child starts with its parent's peak memory, so the caller must stay small."""
    with tempfile.TemporaryFile() as errors:
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode != expected_status:
            errors.seek(0)
            sys.exit(f"{' '.join(command)} gave {process.returncode}:\n{errors.read().decode()}")
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / MAXRSS_UNITS_PER_MIB)
