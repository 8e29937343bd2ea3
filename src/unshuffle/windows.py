"""What Windows does only through its own API. On other systems each of these does nothing."""

import ctypes
import sys
from collections.abc import Iterator
from contextlib import contextmanager

ENABLE_VIRTUAL_TERMINAL_PROCESSING = 4


def is_console(descriptor: int) -> bool:
    """Unlike isatty, this is false of NUL."""
    return _console_mode(descriptor) is not None


def enable_escape_codes(descriptor: int) -> None:
    """The classic console shows colour codes as text until it is asked to obey them."""
    if sys.platform == "win32" and (mode := _console_mode(descriptor)) is not None:
        wanted = mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING
        ctypes.windll.kernel32.SetConsoleMode(_handle(descriptor), wanted)


def display_locale() -> str:
    """The language of the user's menus, such as "ja_JP". Windows sets no LANG."""
    if sys.platform == "win32":
        import locale

        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    return ""


@contextmanager
def ignoring_ctrl_c() -> Iterator[None]:
    """A process that is started meanwhile ignores Ctrl-C for good."""
    _ignore_ctrl_c(True)
    try:
        yield
    finally:
        _ignore_ctrl_c(False)


def _ignore_ctrl_c(ignore: bool) -> None:
    if sys.platform == "win32":
        ctypes.windll.kernel32.SetConsoleCtrlHandler(None, ignore)


def _console_mode(descriptor: int) -> int | None:
    if sys.platform == "win32":
        mode = ctypes.c_uint32()
        if ctypes.windll.kernel32.GetConsoleMode(_handle(descriptor), ctypes.byref(mode)):
            return mode.value
    return None


if sys.platform == "win32":
    import msvcrt

    def _handle(descriptor: int) -> ctypes.c_void_p:
        return ctypes.c_void_p(msvcrt.get_osfhandle(descriptor))
