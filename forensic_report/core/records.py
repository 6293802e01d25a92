"""What every stored result is built from."""

from collections.abc import Callable
from typing import Annotated, Any, ParamSpec, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict

from forensic_report.core.errors import NotComputable

Array: TypeAlias = NDArray[Any]
Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

# Rounding hides the last bits, in which processors and numpy releases differ. Adding 0.0 turns -0.0 into 0.0.
Figure = Annotated[float, AfterValidator(lambda value: round(float(value), 6) + 0.0)]
Series = Annotated[list[float], BeforeValidator(lambda values: (np.round(values, 4) + 0.0).tolist())]


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)


class Unavailable(Record):
    """Stands in the findings where a method could not run."""

    reason: str


def attempt(
    method: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
) -> Result | Unavailable:
    try:
        return method(*args, **kwargs)
    except NotComputable as reason:
        return Unavailable(reason=str(reason))
