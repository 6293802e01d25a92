"""The kinds of value that a case file is made of."""

from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, GetJsonSchemaHandler

Item = TypeVar("Item")
Text = Annotated[str, Field(min_length=1, max_length=2000)]
Name = Annotated[str, Field(min_length=1, max_length=80)]


def as_list(value: Any) -> Any:
    return value if isinstance(value, list) else [value]


class Also:
    """Adds a shorthand to a field's JSON Schema: other JSON types or, with none named, one item for a list."""

    def __init__(self, *types: str) -> None:
        self._types = types

    def __get_pydantic_json_schema__(self, core_schema: Any, handler: GetJsonSchemaHandler) -> dict[str, Any]:
        full = handler(core_schema)
        return {"anyOf": [full, {"type": list(self._types)} if self._types else full["items"]]}


OneOrMore = Annotated[list[Item], BeforeValidator(as_list), Also()]
AnyCase = BeforeValidator(lambda value: value.strip().lower() if isinstance(value, str) else value)


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", str_strip_whitespace=True, allow_inf_nan=False)
