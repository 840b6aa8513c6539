from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from os import PathLike
from typing import Any, SupportsIndex, TypeAlias, TypedDict, final

from typing_extensions import Self, Unpack

__all__ = [
    "Formula",
    "LimitError",
    "Way",
    "Ways",
    "__version__",
    "count",
    "counts",
    "fewest",
    "formula",
    "frobenius",
    "gaps",
    "genus",
    "mixes",
    "run_command",
    "sample",
]
__version__: str

_Number: TypeAlias = SupportsIndex | Decimal | Fraction | float | str
_Amount: TypeAlias = int | Decimal | Fraction
_Bounds: TypeAlias = _Number | tuple[_Number | None, _Number | None] | range | None
_Moves: TypeAlias = Iterable[_Number] | Mapping[Any, _Bounds] | str | None

class _Options(TypedDict, total=False):
    moves_file: str | PathLike[str] | None
    threads: int | None
    max_memory: int | str | None
    max_seconds: float | None

class _WayOptions(_Options, total=False):
    ordered: bool
    length: _Bounds

class _CountOptions(_WayOptions, total=False):
    mod: _Number | None
    method: str
    check: bool

class LimitError(RuntimeError): ...

@final
class Way:
    @property
    def total(self) -> _Amount: ...
    @property
    def length(self) -> int: ...
    @property
    def uses(self) -> tuple[int, ...]: ...
    @property
    def sequence(self) -> tuple[int, ...] | None: ...
    def __eq__(self, value: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Ways:
    def __iter__(self) -> Self: ...
    def __next__(self) -> Way: ...

@final
class Formula:
    def __call__(self, target: _Number) -> int: ...
    def latex(self) -> str: ...
    def python(self) -> str: ...
    def _repr_latex_(self) -> str: ...

def count(target: _Number, moves: _Moves = None, **options: Unpack[_CountOptions]) -> int: ...
def counts(targets: Iterable[_Number] | str, moves: _Moves = None, **options: Unpack[_CountOptions]) -> list[int]: ...
def fewest(
    target: _Number,
    moves: _Moves = None,
    *,
    at_least: bool = False,
    at_most: bool = False,
    nearest: bool = False,
    **options: Unpack[_WayOptions],
) -> Way | None: ...
def mixes(
    target: _Number | range,
    moves: _Moves = None,
    *,
    skip: _Number | None = None,
    limit: _Number | None = None,
    **options: Unpack[_WayOptions],
) -> Ways: ...
def sample(
    target: _Number,
    moves: _Moves = None,
    *,
    draws: _Number | None = None,
    seed: _Number | None = None,
    **options: Unpack[_WayOptions],
) -> list[Way]: ...
def gaps(moves: _Moves = None, *, multiples: bool = False, **options: Unpack[_Options]) -> list[_Amount]: ...
def frobenius(moves: _Moves = None, *, multiples: bool = False, **options: Unpack[_Options]) -> _Amount: ...
def genus(moves: _Moves = None, *, multiples: bool = False, **options: Unpack[_Options]) -> int: ...
def formula(moves: _Moves = None, **options: Unpack[_Options]) -> Formula: ...
def run_command(arguments: Sequence[str]) -> int: ...
