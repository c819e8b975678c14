package io.github.jsonguardrail;

import java.util.Map;

/**
 * A call of a tool that passed its checks.
 *
 * @param tool the tool's name, as the model knows it
 * @param arguments the arguments by name, as a {@link ToolRule} gets them
 */
public record ToolCall(String tool, Map<String, Object> arguments) {

}
