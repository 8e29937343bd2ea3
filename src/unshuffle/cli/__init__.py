"""The command line: one thin module per command group."""

INTERRUPTED = 130
"""The exit status after Ctrl-C."""
