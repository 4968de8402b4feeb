"""The `paretoscope` command. Each subcommand is a module, and `program` lists them."""

from .program import main

__all__ = ["main"]
