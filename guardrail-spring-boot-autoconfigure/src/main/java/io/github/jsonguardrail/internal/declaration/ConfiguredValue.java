package io.github.jsonguardrail.internal.declaration;

import java.util.stream.Stream;

import io.github.jsonguardrail.internal.settings.Setting;

/**
 * One value that the user gave, in a property or an annotation.
 *
 * @param key its name in kebab case, such as {@code max-attempts}
 * @param value the value
 * @param source where it was given, for messages
 */
public record ConfiguredValue(String key, Object value, String source) {

	/**
	 * Fails now for a value that the builder would refuse, even if no output ends up with
	 * it. Keys that are no {@link Setting} say what is guarded, not how.
	 */
	static ConfiguredValue checked(String key, Object value, String source) {
		try {
			return new ConfiguredValue(key,
					Stream.of(Setting.values())
						.filter((setting) -> setting.key().equals(key))
						.findFirst()
						.map((setting) -> setting.checked(value))
						.orElse(value),
					source);
		}
		catch (IllegalArgumentException ex) {
			throw new InvalidDeclarationException(source, String.valueOf(ex.getMessage()), "Correct the value.");
		}
	}

}
