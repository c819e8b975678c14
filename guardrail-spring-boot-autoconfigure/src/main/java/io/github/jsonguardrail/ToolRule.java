package io.github.jsonguardrail;

import java.util.Map;
import java.util.Set;

/**
 * A check of your own on a tool call, made before the tool runs. It sees arguments that
 * have passed binding and constraints, and the model is told what it rejects.
 * <p>
 * Each bean of this type sees the calls of its {@link #tools()}. Beans run in
 * {@code @Order}, after the {@link OutputRule}s of the arguments' types.
 * <p>
 * Within one service call, the calls that any rule sees are checked and run one at a
 * time, so a cap on {@link RuleContext#acceptedCalls()} holds under concurrent tools.
 * Separate service calls do run side by side, so a rule must be thread-safe.
 * <p>
 * Where {@code guardrail.tools.approval} is on, a {@linkplain RuleContext#doubt doubt}
 * holds the call for a person, and the rule runs again when they approve. It then has the
 * memory id, but no messages, service arguments or accepted calls. A rejection then
 * stands, and a doubt does not.
 * <p>
 * A cap across service calls belongs in your database. An MCP client drops most keywords
 * of a tool's schema, so write a rule for a limit that must hold before its server is
 * called.
 */
@FunctionalInterface
public interface ToolRule {

	/**
	 * Checks one call. An exception keeps the tool from running, and ends the service
	 * call.
	 * @param tool the tool's name
	 * @param arguments the arguments by name, unmodifiable. For a {@code @Tool} method
	 * these are the very objects that it will get, without the injected ones. For any
	 * other tool they are strings, booleans, numbers, lists and maps, with
	 * {@code BigDecimal} for a fraction.
	 * @param context the input, and the means to reject the call. A path starts with an
	 * argument's name.
	 */
	void check(String tool, Map<String, Object> arguments, RuleContext context);

	/**
	 * Returns the tools whose calls this rule sees.
	 * @return their names as the model knows them, or an empty set for all tools
	 */
	default Set<String> tools() {
		return Set.of();
	}

}
