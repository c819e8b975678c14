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

	/** Returns whether an output has a file or a bean. */
	boolean mayServe(OutputBean output) {
		return output.examplesLocation() != null || nameFor(output.declaration().resolvedType()) != null;
	}

	/**
	 * Returns the source to give an output's guard, or null to leave it as it is. A
	 * source that its builder was given goes before any bean.
	 */
	@Nullable ExampleSource<?> of(OutputBean output, Guard guard) {
		ConfiguredValue location = output.examplesLocation();
		boolean hasOwn = guard.spec().examples() != null;
		if (location == null) {
			return hasOwn ? null : beanFor(guard.type());
		}
		String bean = hasOwn ? null : nameFor(guard.type());
		if (hasOwn || bean != null) {
			throw new InvalidDeclarationException(location.source(), "the output '%s' also gets examples from %s"
				.formatted(guard.name(), hasOwn ? "its builder" : "the bean " + bean), "Remove one of the two.");
		}
		return read(location, guard);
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

	/**
	 * Returns the bean for a type, if there is one. It is fetched at the first call, so
	 * that it can itself use an AI service.
	 */
	@Nullable ExampleSource<?> beanFor(JavaType type) {
		String name = nameFor(type);
		if (name == null) {
			return null;
		}
		@SuppressWarnings("unchecked") // The examples are only read.
		Supplier<ExampleSource<Object>> bean = Once.of(() -> this.beanFactory.getBean(name, ExampleSource.class));
		ExampleSource<Object> lazy = (query) -> bean.get().nearest(query);
		return lazy;
	}

	/** An {@code Optional} takes the bean of its content, unless it has its own. */
	private @Nullable String nameFor(JavaType type) {
		Map<String, JavaType> beans = types();
		for (JavaType served : Layers.of(type).subList(0, type.hasRawClass(Optional.class) ? 2 : 1)) {
			List<String> names = beans.keySet().stream().filter((name) -> served.equals(beans.get(name))).toList();
			if (names.size() > 1) {
				throw new InvalidDeclarationException("The beans " + String.join(" and ", names),
						"each is an ExampleSource for " + served.toCanonical(),
						"Keep one of them as a bean. To give two outputs of one type their own examples, pass each source to that output's builder.");
			}
			if (names.size() == 1) {
				return names.get(0);
			}
		}
		return null;
	}

	/** Stops the start-up where a bean of this context fits no output and no method. */
	void requireEachBeanUsed(Collection<Declaration> outputs, Collection<OutputResolver.Claim> claims) {
		Map<String, JavaType> unused = typesIn(this.beanFactory);
		if (unused.isEmpty()) {
			return;
		}
		Stream
			.concat(outputs.stream().map(Declaration::resolvedType),
					claims.stream().map((claim) -> claim.method().layers().get(0)))
			.map(this::nameFor)
			.forEach(unused::remove);
		unused.forEach((name, type) -> {
			throw new InvalidDeclarationException("The bean " + name,
					"it is an ExampleSource for " + type.toCanonical() + ", but no output has that type",
					"Declare the output, as with @JsonGuardrail, or correct the bean's type argument. A source for a guardrail that you build yourself goes to its builder, and is no bean.");
		});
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
