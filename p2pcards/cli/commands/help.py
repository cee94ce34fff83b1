"""This module has commands whose help and refusals are translated. typer's are only English."""

import inspect
from collections.abc import Callable
from typing import Any

from typer.core import TyperCommand, TyperGroup

from p2pcards.cli.commands import usage
from p2pcards.cli.language import language
from p2pcards.text import Text, catalogue

Say = Callable[[Text], str]


class _InOwnWords:
    """`_InOwnWords` is a mixin that lays out a help page and a refusal from translated sentences.

    It reads only what click and typer's own copy of it have in common, hence `Any`.
    """

    def format_help(self: Any, context: Any, formatter: Any) -> None:
        translations = catalogue(language())

        def say(text: Text) -> str:
            return text.render(translations, lambda _, value: str(value), "terminal")

        form = " ".join(self.collect_usage_pieces(context))
        formatter.write_usage(context.command_path, form, say(Text("Usage:")) + " ")
        with formatter.indentation():
            for paragraph in paragraphs(self):
                formatter.write_paragraph()
                formatter.write_text(say(Text(paragraph)))
        shown = [parameter for parameter in self.params if not parameter.hidden]
        commands = getattr(self, "commands", {})
        sections = {
            Text("Arguments"): [_row(each, say) for each in shown if _is_argument(each)],
            Text("Flags"): [
                *(_row(each, say) for each in shown if not _is_argument(each)),
                ("-h, --help", say(Text("Show this page."))),
            ],
            Text("Commands"): [
                (name, say(Text(paragraphs(command)[0]))) for name, command in commands.items()
            ],
        }
        for title, rows in sections.items():
            if rows:
                with formatter.section(say(title)):
                    formatter.write_dl(rows)

    def parse_args(self, context: Any, words: list[str]) -> list[str]:
        context.allow_extra_args = True  # Each kind of command sees to those itself.
        try:
            rest: list[str] = super().parse_args(context, words)  # type: ignore[misc]
        except usage.UsageError as error:
            raise usage.refusal(usage.mistake_in(error, self), context) from None
        return rest

    def collect_usage_pieces(self: Any, context: Any) -> list[str]:
        arguments = [
            _placeholder(each) if each.required else f"[{_placeholder(each)}]"
            for each in self.params
            if _is_argument(each)
        ]
        return [*arguments, "[FLAGS]", *["[COMMAND]"] * hasattr(self, "commands")]


class Command(_InOwnWords, TyperCommand):
    """A `Command` is a typer command whose help and refusals are translated."""

    def parse_args(self, context: Any, words: list[str]) -> list[str]:
        if rest := super().parse_args(context, words):
            raise usage.refusal(usage.extra_word(rest[0]), context)
        return rest


class Group(_InOwnWords, TyperGroup):
    """A `Group` is a typer group of commands whose help and refusals are translated."""

    def resolve_command(self, context: Any, words: list[str]) -> Any:
        if words[0] not in self.commands:
            raise usage.refusal(usage.unknown_command(words[0], self.commands), context)
        return super().resolve_command(context, words)


def paragraphs(command: Any) -> list[str]:
    """Split a command's docstring into paragraphs, each on one line as a catalogue has it."""
    return [" ".join(part.split()) for part in inspect.cleandoc(command.help).split("\n\n")]


def _is_argument(parameter: Any) -> bool:
    return bool(parameter.param_type_name == "argument")


def _placeholder(argument: Any) -> str:
    return f"{argument.metavar}..." if argument.nargs == -1 else str(argument.metavar)


def _row(parameter: Any, say: Say) -> tuple[str, str]:
    default, notes = parameter.default, []
    if _is_argument(parameter):
        name = _placeholder(parameter)
    else:
        name = ", ".join([*sorted(parameter.opts, key=len), *parameter.secondary_opts])
        name += "" if parameter.is_flag else f" {parameter.metavar}"
    if parameter.required:
        notes.append(Text("[required]"))
    elif default is not None and not isinstance(default, bool):
        notes.append(Text("[default: {value}]", value=default))
    if parameter.envvar:
        notes.append(Text("[variable: {name}]", name=parameter.envvar))
    return name, "  ".join(map(say, [Text(parameter.help), *notes]))
