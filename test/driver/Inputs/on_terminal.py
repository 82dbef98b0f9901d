"""Runs a command on a terminal, and prints each state of the line that it keeps rewriting."""

import contextlib
import os
import re
import subprocess
import sys

screen, terminal = os.openpty()
shown = b""
with subprocess.Popen(sys.argv[1:], stderr=terminal, env=os.environ | {"TERM": "xterm"}) as command:
    os.close(terminal)
    with contextlib.suppress(OSError):  # This is how a terminal ends.
        while data := os.read(screen, 4096):
            shown += data
for state in re.sub(r"\x1b\[[?0-9]*[a-zA-Z]", "", shown.decode()).split("\r")[1:]:
    print(f"<{state}>")
sys.exit(command.returncode)
