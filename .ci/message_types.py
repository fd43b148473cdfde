"""Prints the workbench's messages as TypeScript, so that its scripts are checked against what the server sends."""

import json

from msgspec import inspect

from treewright.app.workbench.messages import Refusal, Request
from treewright.app.workbench.server import CALLS, signature_of

PLAIN = {"StrType": "string", "IntType": "number", "FloatType": "number", "BoolType": "boolean", "NoneType": "null"}
interfaces = {}


def spelled(kind):
    match kind:
        case inspect.UnionType():
            return " | ".join(map(spelled, kind.types))
        case inspect.LiteralType():
            return " | ".join(map(json.dumps, kind.values))
        case inspect.ListType():
            return f"Array<{spelled(kind.item_type)}>"
        case inspect.TupleType():
            return f"[{', '.join(map(spelled, kind.item_types))}]"
        case inspect.DictType():
            return f"Record<string, {spelled(kind.value_type)}>"
        case inspect.StructType():
            return declared(kind)
    return PLAIN[type(kind).__name__]


def declared(struct):
    """Only in a request can a field with a default be left out."""
    is_request = issubclass(struct.cls, Request)
    lines = [f"{struct.tag_field}: {json.dumps(struct.tag)}"] if struct.tag else []
    for field in struct.fields:
        lines.append(f"{field.name}{'?' if is_request and not field.required else ''}: {spelled(field.type)}")
    interfaces[struct.cls.__name__] = lines
    return struct.cls.__name__


spelled(inspect.type_info(Refusal))
interfaces["Calls"] = [
    f"{call}: [{', '.join(spelled(inspect.type_info(kind)) for kind in signature_of(call))}]" for call in CALLS
]
for name, lines in interfaces.items():
    print(f"export interface {name} {{", *(f"  {line};" for line in lines), "}", sep="\n")
