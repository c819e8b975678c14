package io.github.jsonguardrail.internal.spring;

import java.util.stream.Stream;

import io.github.jsonguardrail.internal.guard.Setting;

/**
 * One value that the user gave, in a property or an annotation.
 *
 * @param key its name in kebab case, such as {@code max-attempts}
 * @param value the value
 * @param source where it was given, for messages
 */
public record ConfiguredValue(String key, Object value, String source) {

	/**
	 * Returns this value as an output stores it. A value that the builder would refuse
	 * fails here, even if no output ends up with it. A key that is no {@link Setting},
	 * such as {@code type}, passes unchanged.
	 */
	ConfiguredValue checked() {
		try {
			return new ConfiguredValue(this.key,
					Stream.of(Setting.values())
						.filter((setting) -> setting.key().equals(this.key))
						.findFirst()
						.map((setting) -> setting.checked(this.value))
						.orElse(this.value),
					this.source);
		}
		catch (IllegalArgumentException ex) {
			throw new InvalidDeclarationException(this.source, String.valueOf(ex.getMessage()), "Correct the value.");
		}
	}

}
