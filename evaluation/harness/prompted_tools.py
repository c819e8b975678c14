"""Tool calling for a model whose chat template has none, in the form that SmolLM2 was trained on.

No grammar holds the model to a tool's schema, just as none does at a provider without strict tools.
"""

import json
import re

SYSTEM = """You are an expert in composing functions. Answer the request by calling a function. \
Write the call in this format, with no other text:
<tool_call>[{"name": "func_name", "arguments": {"argument1": "value1"}}]</tool_call>

You have access to the following tools:
"""
CALLS = re.compile(r"<tool_call>(.*?)(?:</tool_call>|\Z)", re.DOTALL)


def write(request: dict) -> dict:
    """Returns a request without tools, whose messages describe them."""
    tools = json.dumps([tool["function"] for tool in request["tools"]], ensure_ascii=False)
    system = {"role": "system", "content": f"{SYSTEM}<tools>{tools}</tools>"}
    rest = {key: value for key, value in request.items() if key not in ("tools", "tool_choice")}
    return rest | {"messages": [system, *map(as_text, request["messages"])]}


def as_text(message: dict) -> dict:
    if message["role"] == "tool":
        return {"role": "user", "content": f"<tool_response>{message['content']}</tool_response>"}
    if message.get("tool_calls"):
        functions = [call["function"] for call in message["tool_calls"]]
        calls = [{"name": each["name"], "arguments": json.loads(each["arguments"])} for each in functions]
        return {"role": "assistant", "content": f"<tool_call>{json.dumps(calls, ensure_ascii=False)}</tool_call>"}
    return message


def read(response: dict) -> dict:
    """Turns the calls in a reply's text into tool calls. A reply whose calls are not JSON stays a text."""
    found = CALLS.search(response["choices"][0]["message"]["content"])
    try:
        written = json.loads(found[1] if found else "[]")
        functions = [
            {"name": str(call["name"]), "arguments": json.dumps(call.get("arguments", {}))}
            for call in (written if isinstance(written, list) else [written])
        ]
    except (ValueError, LookupError, TypeError):
        return response
    if not functions:
        return response
    calls = [{"id": f"call_{index}", "type": "function", "function": each} for index, each in enumerate(functions)]
    message = {"role": "assistant", "content": None, "tool_calls": calls}
    return response | {"choices": [{"index": 0, "finish_reason": "tool_calls", "message": message}]}
