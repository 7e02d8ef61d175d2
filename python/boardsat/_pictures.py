"""Pictures, and how an answer draws itself."""

from __future__ import annotations

from abc import ABC, abstractmethod
from pathlib import Path
from typing import Literal

from . import _core, _words
from ._errors import InputError
from ._words import Text


class Picture:
    """One scene, which can be written as SVG, PNG or TikZ. A notebook shows it."""

    def __init__(self, picture: _core.Picture) -> None:
        self._picture = picture

    def svg(self) -> str:
        """An SVG file."""
        return self._picture.file("svg").decode()

    def png(self) -> bytes:
        """A PNG file."""
        return self._picture.file("png")

    def tikz(self) -> str:
        r"""A LaTeX file. It compiles by itself, and a document that has loaded TikZ can \input it."""
        return self._picture.file("tex").decode()

    def save(self, path: Text) -> None:
        """Writes it as the name's ending says: .svg, .png or .tex."""
        Path(path).write_bytes(self._picture.file(Path(path).suffix.removeprefix(".")))

    def __repr__(self) -> str:
        return "<Picture>"

    def _repr_svg_(self) -> str:
        return self.svg()


class Drawn(ABC):
    """An answer that has a picture, and shows it in a notebook."""

    __slots__ = ()

    @abstractmethod
    def _drawable(self) -> _core.Drawable | None: ...

    def draw(
        self,
        *,
        style: Literal["lines", "numbers"] | None = None,
        colour_by: Literal["piece", "shape", "orientation"] | None = None,
        mono: bool = False,
        bare: bool = False,
        title: str | None = None,
    ) -> Picture:
        """Its picture.

        `style` is for a tour, and `colour_by` for tiles. `mono` is for print, and `bare` leaves out
        titles and labels.
        """

        def word(what: str, value: str | None) -> str | None:
            return None if value is None else _words.word(what, value)

        drawable = self._drawable()
        if drawable is None:
            raise InputError(f"there is nothing to draw for this: {self}")
        names = word("style", style), word("colour_by", colour_by)
        switches = _words.switch("mono", mono), _words.switch("bare", bare)
        return Picture(drawable.draw(*names, *switches, word("title", title)))

    def _repr_svg_(self) -> str | None:
        return None if self._drawable() is None else self.draw().svg()
