package io.github.jsonguardrail.internal.spring;

import java.io.IOException;
import java.io.InputStream;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

import com.fasterxml.jackson.databind.JavaType;
import io.github.jsonguardrail.ExampleSource;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.internal.guard.Guard;
import io.github.jsonguardrail.internal.guard.Once;
import io.github.jsonguardrail.internal.guard.examples.ExampleFile;
import io.github.jsonguardrail.internal.guard.examples.InvalidExampleException;
import io.github.jsonguardrail.internal.shape.jackson.Layers;
import org.jspecify.annotations.Nullable;

import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.core.ResolvableType;
import org.springframework.core.io.Resource;
import org.springframework.core.io.ResourceLoader;

/**
 * Finds where an output's examples come from: the file that {@code examples.location}
 * names, or the {@link ExampleSource} bean of its type.
 */
record ExampleSources(ConfigurableListableBeanFactory beanFactory, ResourceLoader resourceLoader) {

	/**
	 * Returns the source to give an output's guard, or null to leave it as it is. A
	 * source that its builder was given goes before any bean.
	 */
	@Nullable ExampleSource<?> of(OutputBean output, Guard guard) {
		ConfiguredValue location = output.examplesLocation();
		boolean hasOwn = guard.spec().examples() != null;
		String bean = hasOwn ? null : nameFor(guard.type());
		if (bean == null && !hasOwn && guard.bound().isOptional()) {
			bean = nameFor(Layers.of(guard.type()).get(1));
		}
		if (location == null) {
			return (bean != null) ? fetchedLate(bean) : null;
		}
		if (hasOwn || bean != null) {
			throw new InvalidDeclarationException(location.source(), "the output '%s' also gets examples from %s"
				.formatted(guard.name(), hasOwn ? "its builder" : "the bean " + bean), "Remove one of the two.");
		}
		return read(location, guard);
	}

	/** Returns whether an output has a file, or a bean that may be its source. */
	boolean mayServe(OutputBean output) {
		return output.examplesLocation() != null
				|| Layers.of(output.declaration().resolvedType()).stream().anyMatch(types()::containsValue);
	}

	Resource resourceAt(ConfiguredValue location) {
		return this.resourceLoader.getResource(location.value().toString().strip());
	}

	private ExampleSource<?> read(ConfiguredValue location, Guard guard) {
		Resource resource = resourceAt(location);
		try (InputStream bytes = resource.getInputStream()) {
			return ExampleFile.read(bytes, guard.examplePicker());
		}
		catch (InvalidExampleException ex) {
			throw new InvalidDeclarationException(location.source(),
					"in " + resource.getDescription() + ", " + ex.getMessage(),
					"Correct the file. It is UTF-8, and has on each line an object such as {\"text\": \"...\", \"truth\": ...}, whose truth is the answer as a model should write it.");
		}
		catch (IOException ex) {
			throw new InvalidDeclarationException(location.source(), resource.getDescription() + " cannot be read",
					"Name a file that exists, as in classpath:examples/invoice.jsonl or file:/etc/acme/invoice.jsonl.",
					ex);
		}
	}

	/** Returns the bean for exactly this type, if there is one. */
	@Nullable ExampleSource<?> beanFor(JavaType type) {
		String name = nameFor(type);
		return (name != null) ? fetchedLate(name) : null;
	}

	/** A bean is fetched at the first call, so that it can itself use an AI service. */
	@SuppressWarnings("unchecked") // The examples are only read.
	private ExampleSource<Object> fetchedLate(String name) {
		Supplier<ExampleSource<Object>> bean = Once.of(() -> this.beanFactory.getBean(name, ExampleSource.class));
		return (query) -> bean.get().nearest(query);
	}

	private @Nullable String nameFor(JavaType type) {
		List<String> names = types().entrySet()
			.stream()
			.filter((bean) -> bean.getValue().equals(type))
			.map(Map.Entry::getKey)
			.toList();
		if (names.size() > 1) {
			throw new InvalidDeclarationException("The beans " + String.join(" and ", names),
					"each is an ExampleSource for " + type.toCanonical(),
					"Remove one, or define the guardrail bean of each such output, and give its builder the source to use.");
		}
		return names.isEmpty() ? null : names.get(0);
	}

	/**
	 * Stops the start-up where a bean of this context fits nothing. One for a container
	 * of an output passes, since the service that returns it may be created later.
	 */
	void requireEachBeanFits(Collection<Declaration> outputs) {
		typesIn(this.beanFactory).forEach((name, type) -> {
			if (guardedTypes(outputs).noneMatch((guarded) -> fits(type, guarded))) {
				throw new InvalidDeclarationException("The bean " + name,
						"it is an ExampleSource for " + type.toCanonical() + ", but no output has that type",
						"Declare the output, as with @JsonGuardrail, or correct the bean's type argument.");
			}
		});
	}

	/** A guardrail bean that is no output may have been given a source by its builder. */
	private Stream<JavaType> guardedTypes(Collection<Declaration> outputs) {
		return Stream.concat(outputs.stream().map(Declaration::resolvedType),
				BeanTypes.of(this.beanFactory, JsonExtractorOutputGuardrail.class)
					.values()
					.stream()
					.map((guardrail) -> RuleBeans.toJackson(guardrail.getGeneric())));
	}

	private static boolean fits(JavaType truths, JavaType guarded) {
		return (guarded.hasRawClass(Optional.class) && guarded.containedTypeOrUnknown(0).equals(truths))
				|| Layers.of(truths)
					.stream()
					.anyMatch((layer) -> layer.equals(guarded)
							|| (!guarded.hasGenericTypes() && layer.hasRawClass(guarded.getRawClass())));
	}

	/** Returns the type of each bean's truths, by the name of the bean. */
	private Map<String, JavaType> types() {
		Map<String, JavaType> types = new LinkedHashMap<>();
		for (BeanFactory level = this.beanFactory; level instanceof ConfigurableListableBeanFactory factory; level = factory
			.getParentBeanFactory()) {
			typesIn(factory).forEach(types::putIfAbsent);
		}
		return types;
	}

	private static Map<String, JavaType> typesIn(ConfigurableListableBeanFactory factory) {
		Map<String, JavaType> types = new LinkedHashMap<>();
		BeanTypes.of(factory, ExampleSource.class).forEach((name, bean) -> {
			ResolvableType truth = bean.getGeneric();
			if (truth.resolve() == null) {
				throw new InvalidDeclarationException("The bean " + name,
						"it is an ExampleSource, but does not say of which type",
						"Declare it with its type argument, as in @Bean ExampleSource<Invoice> invoiceExamples().");
			}
			types.put(name, RuleBeans.toJackson(truth));
		});
		return types;
	}

}
