package io.github.jsonguardrail.internal.spring;

import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.internal.guard.Guard;
import io.github.jsonguardrail.internal.guard.IgnoredPaths;
import io.github.jsonguardrail.internal.guard.Once;
import io.github.jsonguardrail.internal.guard.Settings;
import io.github.jsonguardrail.internal.shape.jackson.InvalidTypeException;
import io.github.jsonguardrail.internal.shape.schema.InvalidSchemaException;
import org.jspecify.annotations.Nullable;

/**
 * The guardrail bean of one declared output, whether the starter's or the user's.
 */
final class OutputBean {

	private final Declaration declaration;

	private final OutputSettings settings;

	private final @Nullable Element usersElement;

	private final String beanName;

	private final boolean usersOwn;

	private final OutputContext context;

	/**
	 * The guardrail that the starter built. If the bean is any other object, it is the
	 * user's own, or a spy or a proxy of this one.
	 */
	private volatile @Nullable Object built;

	private final Supplier<Guard> guard;

	/**
	 * Creates an output's bean.
	 * @param element the output of the container's element, if it has one
	 * @param usersBean the name of the user's guardrail bean for the output, if there is
	 * one
	 */
	OutputBean(Declaration declaration, Map<String, ConfiguredValue> settings, @Nullable Element element,
			@Nullable String usersBean, OutputContext context) {
		this.declaration = declaration;
		this.settings = new OutputSettings(declaration, settings, context.beanFactory());
		this.usersElement = (element != null && element.bean().usersOwn) ? element : null;
		this.beanName = (usersBean != null) ? usersBean : OutputNames.bean(declaration.name());
		this.usersOwn = usersBean != null;
		this.context = context;
		this.guard = Once.of(() -> new BeanGuardFactory(this, context).create());
	}

	Declaration declaration() {
		return this.declaration;
	}

	OutputSettings configured() {
		return this.settings;
	}

	/** Returns the property that names the output's file of examples, if one does. */
	@Nullable ConfiguredValue examplesLocation() {
		ConfiguredValue location = this.settings.values().get(Settings.EXAMPLES_LOCATION);
		return (location != null && !location.value().toString().isBlank()) ? location : null;
	}

	String beanName() {
		return this.beanName;
	}

	/**
	 * Returns whether the user has defined the bean, so that the starter has backed off.
	 */
	boolean isUsersOwn() {
		return this.usersOwn;
	}

	/**
	 * Returns the container's element, where a bean of the user's must check each one.
	 */
	@Nullable Element usersElement() {
		return this.usersElement;
	}

	Object instance() {
		return this.context.beanFactory().getBean(this.beanName);
	}

	/** Returns whether an object is the very guardrail that {@link #build()} made. */
	boolean hasBuilt(Object instance) {
		return instance == this.built;
	}

	JsonExtractorOutputGuardrail.Builder<?> builder() {
		return this.context.builders()
			.create(this.declaration.type(), this.declaration.schema().map(SchemaFile::text).orElse(null),
					this.settings.resolve());
	}

	/** Builds the guardrail that the declaration describes. */
	JsonExtractorOutputGuardrail<?> build() {
		JsonExtractorOutputGuardrail<?> guardrail = explainingErrors(() -> builder().build());
		if (this.usersElement == null) {
			requireBindable(GuardrailSeams.guardOf(guardrail));
		}
		this.built = guardrail;
		return guardrail;
	}

	/**
	 * Runs a step, and reports an error in the type or the schema with where that was
	 * declared.
	 */
	<R> R explainingErrors(Supplier<R> step) {
		try {
			return step.get();
		}
		catch (InvalidTypeException ex) {
			throw new InvalidDeclarationException(this.declaration.source(), String.valueOf(ex.getMessage()),
					"Change the type, or its annotations, as the reason says.");
		}
		catch (IgnoredPaths.InvalidPathException ex) {
			throw new InvalidDeclarationException(this.declaration.source(), String.valueOf(ex.getMessage()),
					"Correct the path. Where outputs have different properties, set review.ignore under guardrail.outputs."
							+ this.declaration.name() + ", and not under guardrail.defaults.");
		}
		catch (InvalidSchemaException ex) {
			String source = this.declaration.schema()
				.map((schema) -> schema.location().source() + " (" + schema.resource().getDescription() + ")")
				.orElse(this.declaration.source());
			throw new InvalidDeclarationException(source, String.valueOf(ex.getMessage()),
					"Correct the schema at that place.", ex);
		}
	}

	/** Returns the guard for the declared type itself. */
	Guard guard() {
		return this.guard.get();
	}

	Map<String, @Nullable Object> describeSettings() {
		return this.settings.describe(guard().settings());
	}

	/**
	 * Logs a type's warnings, and stops the start-up where no reply could be bound to it.
	 */
	void requireBindable(Guard output) {
		output.bound().warnings().forEach(this.context::warn);
		List<String> errors = output.bound().errors();
		if (!errors.isEmpty()) {
			throw new InvalidDeclarationException(this.declaration.source(),
					"no reply could be bound to " + output.type().toCanonical() + ", because "
							+ String.join("; ", errors),
					"Change the type so that Jackson 2 can create it, or add a module for it with a JsonGuardrailCustomizer bean.");
		}
	}

	/** The output of a container's element, and the number of containers around it. */
	record Element(OutputBean bean, int levels) {
	}

}
