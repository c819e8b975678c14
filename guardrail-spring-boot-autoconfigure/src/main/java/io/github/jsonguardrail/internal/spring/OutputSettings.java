package io.github.jsonguardrail.internal.spring;

import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

import io.github.jsonguardrail.internal.guard.GivenSettings;
import io.github.jsonguardrail.internal.guard.RetryModels;
import io.github.jsonguardrail.internal.guard.Settings;
import org.jspecify.annotations.Nullable;

import org.springframework.beans.factory.ListableBeanFactory;

/**
 * The settings that properties and annotations give one output. Its guardrail bean may
 * have others, since a customizer or the user's own bean has the last word.
 *
 * @param values by key: the output's own, or else its element's, or else the defaults
 */
record OutputSettings(Declaration output, Map<String, ConfiguredValue> values, ListableBeanFactory beanFactory) {

	/** Returns these settings, with the beans that {@code retry.model} names. */
	Settings resolve() {
		Settings settings = Settings.DEFAULTS;
		for (ConfiguredValue value : this.values.values()) {
			settings = value.key().equals(Settings.RETRY_MODEL)
					? settings.with(value.key(), ModelBeans.resolve(value, this.beanFactory)) : value.applyTo(settings);
		}
		return settings;
	}

	/**
	 * Fills the gaps of a bean's settings with those that the attempt loop applies, such
	 * as {@code max-attempts}. Those work even for a bean that was built without them.
	 */
	Settings addLoopSettingsTo(Settings own) {
		Settings configured = resolve();
		Settings inEffect = own;
		for (String key : this.values.keySet()) {
			if (isOfTheLoop(key) && !own.isGiven(key)) {
				inEffect = inEffect.with(key, Objects.requireNonNull(configured.find(key)));
			}
		}
		return inEffect;
	}

	private static boolean isOfTheLoop(String key) {
		return key.equals("max-attempts") || key.startsWith("retry.") || key.startsWith("review.")
				|| key.startsWith("examples.");
	}

	/**
	 * Stops the start-up where the user's bean ignores a setting. A value that the bean
	 * sets itself beats {@code guardrail.defaults}, as an annotation's does.
	 */
	void requireFollowedBy(Settings own) {
		Settings configured = resolve();
		this.values.forEach((key, value) -> {
			boolean beatsDefault = own.isGiven(key) && !own.reading().plain() && this.output.setting(key).isEmpty();
			if (!beatsDefault && !Objects.equals(configured.find(key), own.find(key))) {
				throw notFollowed(value);
			}
		});
		SchemaFile schema = this.output.schema().orElse(null);
		if (schema != null && !schema.text().equals(own.schema())) {
			throw notFollowed(schema.location());
		}
	}

	private InvalidDeclarationException notFollowed(ConfiguredValue value) {
		return new InvalidDeclarationException(value.source(),
				"the guardrail bean of the output '%s' does not follow %s".formatted(this.output.name(), value.key()),
				"Build it from the bean %sBuilder and leave that setting as it is, or remove the setting."
					.formatted(OutputNames.bean(this.output.name())));
	}

	/** Returns each value in effect as a property would give it, for the endpoint. */
	Map<String, @Nullable Object> describe(Settings inEffect) {
		Map<String, @Nullable Object> described = new LinkedHashMap<>();
		for (String key : GivenSettings.KEYS) {
			Object value = inEffect.find(key);
			described.put(key, (value instanceof RetryModels models) ? namesOf(models)
					: (value instanceof Enum<?> constant) ? constant.name().toLowerCase(Locale.ROOT) : value);
		}
		this.output.schema().ifPresent((schema) -> described.put("schema", schema.location().value()));
		described.put("attach", this.output.isAttached());
		return described;
	}

	private Object namesOf(RetryModels models) {
		ConfiguredValue names = this.values.get(Settings.RETRY_MODEL);
		return (names != null && models.equals(ModelBeans.resolve(names, this.beanFactory))) ? names.value()
				: "(set on the builder)";
	}

}
