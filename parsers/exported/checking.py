"""A model holds data only. ONNX could also name other files and loop for ever, so such graphs are refused.

The onnx package would read the graph, but a plain install lacks it. The field numbers are those of its onnx.proto.
"""

from collections.abc import Iterator

# For each kind of message, the fields that hold messages worth looking into
_INNER = {
    "ModelProto": {7: "GraphProto"},
    "GraphProto": {1: "NodeProto", 5: "TensorProto"},
    "NodeProto": {5: "AttributeProto"},
    "AttributeProto": {5: "TensorProto", 10: "TensorProto"},
    "TensorProto": {},
}
_REFUSED = {
    "ModelProto": {20: "a part for training", 25: "functions"},
    "GraphProto": {15: "sparse tensors"},
    "NodeProto": {},
    "AttributeProto": {6: "loops or branches", 11: "loops or branches", 22: "sparse tensors", 23: "sparse tensors"},
    "TensorProto": {13: "data in another file"},
}
_OPERATOR = 4  # a node's field
_DOMAIN = 7
_STANDARD_DOMAINS = (b"", b"ai.onnx")
_OTHER_OPERATORS = (b"DynamicQuantizeLSTM",)  # some of the runtime's own would read files
_KEYS = 2**32  # the runtime reads a larger key as its remainder, and so as a field that was not checked
_NUMBER = 0  # kinds of field
_BYTES = 2
_FIXED_SIZES = {1: 8, 5: 4}


def require_plain(model: bytes) -> None:
    pending = [("ModelProto", memoryview(model))]
    while pending:
        kind, message = pending.pop()
        fields = list(_fields(message))
        for number, value in fields:
            if number in _REFUSED[kind]:
                raise ValueError(f"its network has {_REFUSED[kind][number]}")
            if number in _INNER[kind]:
                pending.append((_INNER[kind][number], value))
        if kind == "NodeProto":
            _require_known_operator(dict(fields))


def _require_known_operator(node: dict[int, memoryview]) -> None:
    is_standard = bytes(node.get(_DOMAIN, b"")) in _STANDARD_DOMAINS
    if not is_standard and bytes(node.get(_OPERATOR, b"")) not in _OTHER_OPERATORS:
        raise ValueError("its network has an unknown operator")


def _fields(message: memoryview) -> Iterator[tuple[int, memoryview]]:
    """Those that hold bytes or messages."""
    place = 0
    while place < len(message):
        key, place = _number_at(message, place)
        number, kind = divmod(key, 8)
        if key >= _KEYS:
            raise ValueError("its network is damaged")
        if kind == _NUMBER:
            _, place = _number_at(message, place)
        elif kind == _BYTES:
            size, place = _number_at(message, place)
            yield number, message[place : place + size]
            place += size
        elif kind in _FIXED_SIZES:
            place += _FIXED_SIZES[kind]
        else:
            raise ValueError("its network is damaged")


def _number_at(message: memoryview, place: int) -> tuple[int, int]:
    """A number has seven bits in each of up to ten bytes, of which all but the last are 128 or more."""
    number = 0
    for count, byte in enumerate(message[place : place + 10]):
        number += (byte % 128) * 128**count
        if byte < 128:
            return number, place + count + 1
    raise ValueError("its network is damaged")
