"""Messages with a field spoiled, as a careless client might send them."""

from google.protobuf.descriptor import FieldDescriptor

from starledger.common.messages import copied

_JUNK = {
    FieldDescriptor.CPPTYPE_STRING: ["", " ", "Nobody", "Derelict 1", "drive", "P9+99", "é" * 300],
    FieldDescriptor.CPPTYPE_INT32: [0, -1, 1, 13, 2**31 - 1, -(2**31)],
    FieldDescriptor.CPPTYPE_INT64: [0, -1, 2**63 - 1],
    FieldDescriptor.CPPTYPE_ENUM: [0, 1, 99],
    FieldDescriptor.CPPTYPE_DOUBLE: [0, -1e308, 1e308, float("nan"), float("inf"), 24.001],
    FieldDescriptor.CPPTYPE_BOOL: [True, False],
}


def spoiled(random, message):
    message = copied(message)
    _spoil(random, message)
    return message


def _spoil(random, message):
    """Most often deep inside what is there already."""
    present = [field for field, _ in message.ListFields() if field.message_type]
    field = random.choice(present if present and random.random() < 0.9 else _fields(message))
    value = getattr(message, field.name)
    if field.message_type and field.message_type.GetOptions().map_entry:
        value.clear()
    elif field.message_type and field.is_repeated:
        if value and random.random() < 0.2:
            value.append(copied(value[0]))
        else:
            _spoil(random, random.choice(value) if value else value.add())
    elif field.message_type:
        value.SetInParent()
        if _fields(value):
            _spoil(random, value)
    elif field.type == field.TYPE_BYTES:
        value.append(b"junk") if field.is_repeated else setattr(message, field.name, b"junk")
    elif field.is_repeated:
        value.append(random.choice([*_JUNK[field.cpp_type], *value]))
    else:
        setattr(message, field.name, random.choice(_JUNK[field.cpp_type]))


def _fields(message):
    return list(message.DESCRIPTOR.fields)
