package io.github.jsonguardrail.internal.spring;

import java.time.Duration;
import java.util.Set;

import org.springframework.core.env.Environment;

/**
 * What {@code guardrail.tools.approval} says, with the defaults filled in.
 *
 * @param enabled whether calls are held, which naming a tool implies
 * @param tools the names of the tools whose every call is held
 * @param expiresAfter the age from which a call cannot be approved
 * @param initializeSchema when the starter creates its tables
 */
public record ApprovalSettings(boolean enabled, Set<String> tools, Duration expiresAfter,
		SchemaInitialization initializeSchema) {

	/**
	 * Reads the settings. It needs no bean, so a condition may call it.
	 * @throws InvalidDeclarationException if a key or a value is not allowed
	 */
	public static ApprovalSettings of(Environment environment) {
		return PropertySections.bindTools(environment).approval();
	}

	/** The values of {@code initialize-schema}. */
	public enum SchemaInitialization {

		/** Create the tables only in an embedded database. */
		EMBEDDED,

		/** Create the tables in any database. */
		ALWAYS,

		/** Never create the tables. */
		NEVER

	}

}
