"""What the OpenAPI document cannot tell Schemathesis: how lines are sent, and that an upload's id names its format."""
import json

import schemathesis

FORMATS = "md html csv json jsonl xml ttl pdf docx jsonl.gz xml.bz2".split()


@schemathesis.serializer("application/x-ndjson")
def lines(context, value):
    text = str(value)
    if len(text) % 2:
        return text.encode(errors="replace")
    return f'{json.dumps({"text": text, "sources": [text]})}\n{json.dumps(text)}\n'.encode()


@schemathesis.hook("map_case").apply_to(method="PUT")
def with_extension(context, case):
    name = case.path_parameters.get("id")
    if isinstance(name, str) and 0 < len(name) < 100:
        case.path_parameters["id"] = f"{name}.{FORMATS[len(repr(case.body)) % len(FORMATS)]}"
    return case
