"""The `sketchkin` command. Each subcommand is the function of the same name in its own module."""

import atexit
import gc
from importlib import import_module

import click

from sketchkin.errors import InputError

COMMANDS = [
    "export",
    "pattern",
    "recognize",
    "serve",
    "split",
    "trace",
    "vary",
    "worker",
]
YOUNG_OBJECTS = 50_000  # at the usual 2,000, collecting takes a fifth of the time of importing


class _Commands(click.Group):
    """Imports only the command that runs, and turns the user's mistakes into one plain line."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return COMMANDS

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"{__name__}.{cmd_name}"), cmd_name)
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not args or (args[0].startswith("-") and args[0] not in ("-h", "--help", "--version")):
            args = ["serve", *args]
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except InputError as error:
            raise click.ClickException(str(error)) from error
        except OSError as error:
            if error.filename is None:
                raise
            raise click.ClickException(f"{error.filename}: {error.strerror}") from error


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="sketchkin")
def main() -> None:
    """Draw something once and get live variations of it. With no command, starts the app."""
    if click.get_current_context().invoked_subcommand not in ("serve", "worker"):
        gc.set_threshold(YOUNG_OBJECTS)
        atexit.register(gc.freeze)  # or the last collection walks all of torch
