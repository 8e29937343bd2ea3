"""Commands as processes of their own, which get Ctrl-C as they would from a keyboard."""

import signal
import subprocess
import sys

PRESS_ON_WINDOWS = """
import ctypes, sys
console = ctypes.windll.kernel32
console.FreeConsole()
assert console.AttachConsole(int(sys.argv[1]))
console.SetConsoleCtrlHandler(None, True)
assert console.GenerateConsoleCtrlEvent(0, 0)
"""


class Process(subprocess.Popen):
    """On Windows Ctrl-C goes to all that share a console, so each gets a hidden one."""

    def __init__(self, *arguments, **options):
        super().__init__(
            *arguments, creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0), **options
        )

    def press_ctrl_c(self):
        if sys.platform == "win32":
            subprocess.run([sys.executable, "-c", PRESS_ON_WINDOWS, str(self.pid)], check=True)
        else:
            self.send_signal(signal.SIGINT)
