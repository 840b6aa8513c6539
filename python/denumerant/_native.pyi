from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from os import PathLike
from typing import Any, Protocol, SupportsFloat, SupportsIndex, TypeAlias, TypedDict, final, overload

from typing_extensions import NotRequired, Self, Unpack

from ._terms import Term

__all__ = [
    "Formula",
    "LimitError",
    "Move",
    "Way",
    "Ways",
    "__version__",
    "_restore_formula",
    "_restore_way",
    "apery",
    "chance",
    "cheapest",
    "count",
    "counts",
    "fewest",
    "formula",
    "frobenius",
    "gaps",
    "genus",
    "knapsack",
    "mixes",
    "run_command",
    "sample",
]
__version__: str

# A `DataFrame` of pandas or polars, described without them, as they may not be installed.
class _DataFrame(Protocol):
    @property
    def columns(self) -> Any: ...

_Number: TypeAlias = SupportsIndex | SupportsFloat | Decimal | Fraction | str
_Amount: TypeAlias = int | Decimal | Fraction
_Bounds: TypeAlias = _Number | tuple[_Number | None, _Number | None] | range | None
_Moves: TypeAlias = (
    Iterable[_Number | Move] | Mapping[Any, _Bounds] | Iterable[Mapping[Any, object]] | _DataFrame | str | None
)

class _Options(TypedDict, total=False):
    moves_file: str | PathLike[str] | None
    columns: Mapping[str, str | int] | None
    sheet: str | None
    where: str | list[str] | tuple[str, ...] | None
    rows: str | None
    all_rows: bool
    round: int | str | None
    decimal: str | None
    stock: _Bounds
    threads: int | None
    max_memory: int | str | None
    max_seconds: float | None

class _WayOptions(_Options, total=False):
    ordered: bool
    length: _Bounds
    within: _Number | None
    at_least: bool
    at_most: bool

class _BestOptions(_WayOptions, total=False):
    nearest: bool

class _KnapsackOptions(_Options, total=False):
    length: _Bounds

class _ChanceOptions(_WayOptions, total=False):
    dice: str | None
    method: str
    check: bool

class _CountOptions(_ChanceOptions, total=False):
    mod: _Number | None

class _WayFields(TypedDict):
    total: _Amount
    length: int
    price: NotRequired[int | Decimal]
    uses: list[int]
    names: NotRequired[list[str]]
    sequence: NotRequired[list[int]]

class LimitError(RuntimeError): ...

@final
class Move:
    def __new__(
        cls, value: _Number, name: str | None = None, stock: _Bounds = None, price: _Number | None = None
    ) -> Self: ...
    @property
    def value(self) -> _Amount: ...
    @property
    def name(self) -> str | None: ...
    @property
    def stock(self) -> int | tuple[int, int | None] | None: ...
    @property
    def price(self) -> int | Decimal | None: ...
    def __eq__(self, value: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Way:
    @property
    def total(self) -> _Amount: ...
    @property
    def length(self) -> int: ...
    @property
    def price(self) -> int | Decimal | None: ...
    @property
    def uses(self) -> tuple[int, ...]: ...
    @property
    def sequence(self) -> tuple[int, ...] | None: ...
    def items(self) -> list[tuple[Move, int]]: ...
    def to_dict(self) -> _WayFields: ...
    def __eq__(self, value: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Ways:
    def __iter__(self) -> Self: ...
    def __next__(self) -> Way: ...

@final
class Formula:
    def __call__(self, target: _Number) -> int: ...
    @property
    def terms(self) -> tuple[Term, ...]: ...
    @property
    def unit(self) -> _Amount: ...
    def sympy(self, symbol: Any = None) -> Any: ...
    def latex(self) -> str: ...
    def python(self) -> str: ...
    def _repr_latex_(self) -> str: ...
    def __eq__(self, value: object, /) -> bool: ...
    def __hash__(self) -> int: ...

def count(target: _Number, moves: _Moves = None, **options: Unpack[_CountOptions]) -> int: ...
def counts(targets: Iterable[_Number] | str, moves: _Moves = None, **options: Unpack[_CountOptions]) -> list[int]: ...
def chance(target: _Number, moves: _Moves = None, **options: Unpack[_ChanceOptions]) -> Fraction: ...
@overload
def fewest(
    target: _Number, moves: _Moves = None, *, best: None = None, **options: Unpack[_BestOptions]
) -> Way | None: ...
@overload
def fewest(target: _Number, moves: _Moves = None, *, best: _Number, **options: Unpack[_BestOptions]) -> list[Way]: ...
@overload
def cheapest(
    target: _Number, moves: _Moves = None, *, best: None = None, **options: Unpack[_BestOptions]
) -> Way | None: ...
@overload
def cheapest(target: _Number, moves: _Moves = None, *, best: _Number, **options: Unpack[_BestOptions]) -> list[Way]: ...
@overload
def knapsack(
    target: _Number, moves: _Moves = None, *, best: None = None, **options: Unpack[_KnapsackOptions]
) -> Way | None: ...
@overload
def knapsack(
    target: _Number, moves: _Moves = None, *, best: _Number, **options: Unpack[_KnapsackOptions]
) -> list[Way]: ...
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
def apery(moves: _Moves = None, *, multiples: bool = False, **options: Unpack[_Options]) -> list[_Amount]: ...
def frobenius(moves: _Moves = None, *, multiples: bool = False, **options: Unpack[_Options]) -> _Amount: ...
def genus(moves: _Moves = None, *, multiples: bool = False, **options: Unpack[_Options]) -> int: ...
def formula(moves: _Moves = None, **options: Unpack[_Options]) -> Formula: ...
def _restore_formula(moves: Sequence[Move], resources: dict[str, Any]) -> Formula: ...
def _restore_way(
    moves: Sequence[Move],
    given: Sequence[Move] | None,
    total: _Number,
    uses: Sequence[int],
    sequence: Sequence[int] | None,
) -> Way: ...
def run_command(arguments: Sequence[str]) -> int: ...
