package io.github.jsonguardrail.internal.spring;

import java.lang.reflect.Type;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;

import com.fasterxml.jackson.databind.Module;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.JsonGuardrailCustomizer;
import io.github.jsonguardrail.OnTruncation;
import io.github.jsonguardrail.internal.guard.RetryModels;
import io.github.jsonguardrail.internal.guard.Setting;
import io.github.jsonguardrail.internal.guard.Settings;
import io.github.jsonguardrail.internal.shape.jackson.StandardModule;
import jakarta.validation.Validator;
import org.jspecify.annotations.Nullable;

import org.springframework.beans.factory.BeanFactoryUtils;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.util.ClassUtils;
import org.springframework.util.function.SingletonSupplier;

/**
 * Makes guardrail builders with what the application has: Jackson modules, its validator
 * and its customizers.
 */
final class GuardrailBuilderFactory {

	private final ConfigurableListableBeanFactory beanFactory;

	private final List<Module> modules;

	GuardrailBuilderFactory(ConfigurableListableBeanFactory beanFactory) {
		this.beanFactory = beanFactory;
		this.modules = standardModules(beanFactory.getBeanClassLoader());
	}

	JsonExtractorOutputGuardrail.Builder<?> create(Type type, @Nullable String schema, Settings settings) {
		JsonExtractorOutputGuardrail.Builder<?> builder = JsonExtractorOutputGuardrail.builder(type);
		Optional.ofNullable(schema).ifPresent(builder::schema);
		for (Setting setting : Setting.values()) {
			if (settings.isGiven(setting.key())) {
				apply(builder, setting, Objects.requireNonNull(settings.find(setting)));
			}
		}
		this.modules.forEach(builder::addModule);
		if (ClassUtils.isPresent("jakarta.validation.Validator", this.beanFactory.getBeanClassLoader())) {
			ApplicationValidator.addTo(builder, this.beanFactory);
		}
		this.beanFactory.getBeanProvider(JsonGuardrailCustomizer.class)
			.orderedStream()
			.forEach((customizer) -> customizer.customize(builder));
		return builder;
	}

	/** Returns the standard modules, without those that customizers add. */
	List<Module> modules() {
		return this.modules;
	}

	private static JsonExtractorOutputGuardrail.Builder<?> apply(JsonExtractorOutputGuardrail.Builder<?> builder,
			Setting setting, Object value) {
		// This is a switch expression so that a new setting without a case does not
		// compile.
		return switch (setting) {
			case MAX_ATTEMPTS -> builder.maxAttempts((int) value);
			case MESSAGE -> builder.message((String) value);
			case REPROMPT -> builder.reprompt((String) value);
			case STRICT -> builder.strict((boolean) value);
			case REPAIR -> builder.repair((boolean) value);
			case ON_TRUNCATION -> builder.onTruncation((OnTruncation) value);
			case MAX_LENGTH -> builder.maxLength((int) value);
			case MAX_DEPTH -> builder.maxDepth((int) value);
			case LOCALES -> builder.locales(((List<?>) value).stream()
				.map((tag) -> Locale.forLanguageTag(tag.toString()))
				.toArray(Locale[]::new));
			case RETRY_TEMPERATURE -> builder.retryTemperature((double) value);
			case RETRY_MAX_OUTPUT_TOKENS -> builder.retryMaxOutputTokens((int) value);
			case RETRY_MODEL -> retryModels(builder, (RetryModels) value);
			case RETRY_TOKEN_BUDGET -> builder.retryTokenBudget((int) value);
			case RETRY_FAILED_ELEMENTS -> builder.retryFailedElements((boolean) value);
			case REVIEW_SAMPLES -> builder.reviewSamples((int) value);
			case REVIEW_TEMPERATURE -> builder.reviewTemperature((double) value);
		};
	}

	private static JsonExtractorOutputGuardrail.Builder<?> retryModels(JsonExtractorOutputGuardrail.Builder<?> builder,
			RetryModels models) {
		Optional.ofNullable(models.blocking()).ifPresent(builder::retryModel);
		Optional.ofNullable(models.streaming()).ifPresent(builder::retryModel);
		return builder;
	}

	/**
	 * Returns a configured value as a guardrail holds it.
	 */
	Object valueOf(Setting setting, ConfiguredValue configured) {
		return (setting == Setting.RETRY_MODEL) ? ModelBeans.resolve(configured, this.beanFactory)
				: Objects.requireNonNull(configured.applyTo(Settings.DEFAULTS).find(setting));
	}

	/**
	 * Returns the modules that each guardrail bean has before it is customized.
	 */
	static List<Module> standardModules(@Nullable ClassLoader classLoader) {
		return new StandardModule(LibraryHints.present(StandardModule.NAMES, classLoader).toList()).withInference();
	}

	/**
	 * Gives a builder the application's validator. This class is loaded only where
	 * Jakarta Validation is present.
	 */
	private static final class ApplicationValidator {

		/**
		 * The bean is fetched at the first check, so that guarding a service creates
		 * nothing early.
		 */
		static void addTo(JsonExtractorOutputGuardrail.Builder<?> builder, ListableBeanFactory beanFactory) {
			if (BeanFactoryUtils.beanNamesForTypeIncludingAncestors(beanFactory, Validator.class, true,
					false).length > 0) {
				ObjectProvider<Validator> validators = beanFactory.getBeanProvider(Validator.class);
				builder.validator(SingletonSupplier
					.of(() -> validators.getIfUnique(() -> validators.orderedStream().findFirst().orElseThrow())));
			}
		}

	}

}
