package io.github.jsonguardrail.internal.spring;

import java.lang.reflect.Type;
import java.util.List;
import java.util.Optional;

import com.fasterxml.jackson.databind.Module;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.JsonGuardrailCustomizer;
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
		JsonExtractorOutputGuardrail.Builder<?> builder = GuardrailSeams.builder(type, settings);
		Optional.ofNullable(schema).ifPresent(builder::schema);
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
