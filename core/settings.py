"""Settings are declared once. Forms, flags, checks, sweeps and saved files all derive from here."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields, replace
from functools import cache
from types import NoneType, UnionType
from typing import Any, ClassVar, Literal, Self, get_args, get_origin, get_type_hints

from core.errors import LabError, require
from core.words import listed

OFF = "off"
_YES_OR_NO = {"true": True, "yes": True, "on": True, "false": False, "no": False, OFF: False}


@dataclass(frozen=True)
class Option:
    """One setting, as a form or a flag needs to know it."""

    name: str
    kind: type  # bool, int, float or str
    default: Any
    choices: tuple[str, ...]
    optional: bool  # None stands for "off"
    label: str
    help: str
    least: float
    most: float
    advanced: bool
    only_when: Mapping[str, tuple[Any, ...]]

    @property
    def flag(self) -> str:
        return "--" + self.name.replace("_", "-")

    @property
    def is_free_text(self) -> bool:
        return self.kind is str and not self.choices

    def applies_to(self, settings: "Settings") -> bool:
        return all(getattr(settings, name) in values for name, values in self.only_when.items())

    def parse(self, text: str) -> Any:
        """The value that a user means by `text`."""
        word = text.strip() if self.is_free_text else text.strip().lower()
        if self.optional and word in (OFF, "none"):
            return None
        try:
            value = _YES_OR_NO[word] if self.kind is bool else self.kind(word)
        except (KeyError, ValueError):
            value = text
        self.check(value)
        return value

    def text(self, value: Any) -> str:
        """The inverse of `parse`."""
        if isinstance(value, bool):
            return str(value).lower()
        return OFF if value is None else str(value)

    def check(self, value: Any) -> None:
        if value is None and self.optional:
            return
        if self.choices:
            fits, wanted = value in self.choices, "one of " + ", ".join(self.choices)
        elif self.kind is str:
            fits, wanted = isinstance(value, str), "text"
        elif self.kind is bool:
            fits, wanted = isinstance(value, bool), "true or false"
        else:
            is_number = isinstance(value, int) or (self.kind is float and isinstance(value, float))
            fits = is_number and self.least <= value <= self.most
            noun = "a whole number" if self.kind is int else "a number"
            wanted = f"{noun} from {self.least:,} to {self.most:,}"
        require(fits, f"{self.flag[2:]} must be {wanted}, not {value!r}.")


def setting(
    default: Any,
    label: str,
    help: str,
    *,
    least: float = 0,
    most: float = 2**31 - 1,
    advanced: bool = False,
    only_when: Mapping[str, tuple[Any, ...]] | None = None,
) -> Any:
    """Declare a field of type bool, int, float, str, `int | None`, `float | None` or a Literal.

    An advanced setting stands under "More". `only_when={"prune": ("chi2",)}` hides a setting while
    it has no effect.
    """
    about = {"label": label, "help": help, "least": least, "most": most, "advanced": advanced}
    return field(default=default, metadata={**about, "only_when": only_when or {}})


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The base of every learner's settings. A preset names the changes it makes to the defaults."""

    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {}

    seed: int = setting(0, "Seed", "The same seed gives the same random choices and result.")

    def __post_init__(self) -> None:
        for option in self.options():
            option.check(getattr(self, option.name))

    @classmethod
    def options(cls) -> tuple[Option, ...]:
        return _options(cls)  # type: ignore[arg-type]

    @classmethod
    def option(cls, name: str) -> Option:
        for option in cls.options():
            if option.name == name.replace("-", "_"):
                return option
        known = listed([option.flag[2:] for option in cls.options()], most=99)
        raise LabError(f"There is no setting called {name!r}. The settings are {known}.")

    @classmethod
    def from_preset(cls, preset: str, **changes: Any) -> Self:
        require(preset in cls.presets, f"The presets are {listed([*cls.presets])}, not {preset!r}.")
        return cls(**{**cls.presets[preset], **changes})

    @property
    def nearest_preset(self) -> str | None:
        """The preset from which these settings differ least, if the learner has presets."""
        return min(
            self.presets, key=lambda name: len(self.changes(self.from_preset(name))), default=None
        )

    def changes(self, base: "Settings") -> dict[str, Any]:
        """The values that differ from those of `base`."""
        return {name: value for name, value in asdict(self).items() if value != getattr(base, name)}

    def but(self, **changes: Any) -> Self:
        return replace(self, **changes)


@cache
def _options(settings: type) -> tuple[Option, ...]:
    hints = get_type_hints(settings)
    options = []
    for declared in fields(settings):
        hint = hints[declared.name]
        optional = isinstance(hint, UnionType) and NoneType in get_args(hint)
        choices = get_args(hint) if get_origin(hint) is Literal else ()
        kind = str if choices else get_args(hint)[0] if optional else hint
        options.append(
            Option(declared.name, kind, declared.default, choices, optional, **declared.metadata)
        )
    return tuple(sorted(options, key=lambda option: option.name == "seed"))
