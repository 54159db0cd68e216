"""The ml-lab command. Each subcommand is imported only when it is used, to start quickly."""

import io
import sys
from importlib import import_module
from typing import Any

import click

from core.errors import LabError
from core.learners import MODULES

COMMANDS = {
    "window": "window",
    "inspect": "data",
    **dict.fromkeys(MODULES, "learners"),
    "predict": "predict",
    "split": "data",
    "compare": "experiments",
    "sweep": "experiments",
    "report": "experiments",
}


class BadInput(click.ClickException):
    exit_code = 2


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        if name not in COMMANDS:
            return None
        module = import_module(f"gui_lab.cli.{COMMANDS[name]}")
        command: click.Command = module.command_for(name) if name in MODULES else vars(module)[name]
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        names_a_file = args and args[0] not in COMMANDS and not args[0].startswith("-")
        return super().parse_args(ctx, ["window", *args] if names_a_file or not args else args)

    def invoke(self, ctx: click.Context) -> Any:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8")  # a Windows pipe cannot hold every name
        try:
            return super().invoke(ctx)
        except LabError as error:
            raise BadInput(str(error)) from error


@click.group(
    cls=Commands,
    subcommand_metavar="[FILE | COMMAND [ARGS]...]",
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="ml-lab")
def main() -> None:
    """Watch classic machine learning work. With no command, this opens the window.

    A sample's name, such as sample:iris, stands wherever a file does.
    """
