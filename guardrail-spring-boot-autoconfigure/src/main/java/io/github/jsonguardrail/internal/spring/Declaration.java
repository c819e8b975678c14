package io.github.jsonguardrail.internal.spring;

import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import io.github.jsonguardrail.internal.shape.jackson.Layers;
import org.jspecify.annotations.Nullable;

import org.springframework.core.io.ResourceLoader;

/**
 * One output, put together from all the properties and annotations that use its name.
 */
final class Declaration {

	private final Map<String, ConfiguredValue> properties = new HashMap<>();

	private final Map<String, ConfiguredValue> attributes = new HashMap<>();

	private String name = "";

	private String source;

	private @Nullable Type type;

	private @Nullable JavaType resolvedType;

	private List<MethodName> methods = List.of();

	private @Nullable SchemaFile schema;

	/**
	 * The methods that this output guards because they have checks, and no other output.
	 */
	private final Set<Method> implying = new HashSet<>();

	/** Whether a property or {@code @JsonGuardrail} gives the type. */
	private boolean explicit;

	/** Whether that is for the type wherever it is returned, and not for one method. */
	private boolean declaredForType;

	/** Whether the bean is defined, so that the settings can no longer change. */
	private boolean frozen;

	Declaration(String source) {
		this.source = source;
	}

	/**
	 * Keeps the spelling with the most word breaks, {@code line-items} over
	 * {@code LINEITEMS}, since the bean's name is made from it.
	 */
	void respell(String spelling) {
		String kebab = OutputNames.kebab(spelling);
		if (!this.frozen && kebab.length() > this.name.length()) {
			this.name = kebab;
		}
	}

	void addProperty(ConfiguredValue setting) {
		setting.requireAllowed();
		this.properties.put(setting.key(), setting);
	}

	void addAttribute(ConfiguredValue setting) {
		setting.requireAllowed();
		if (this.properties.containsKey(setting.key())) {
			return;
		}
		ConfiguredValue earlier = this.attributes.get(setting.key());
		if (earlier != null && !earlier.value().equals(setting.value())) {
			throw new InvalidDeclarationException(setting.source(),
					"the output '" + this.name + "' has another value for " + setting.key() + " in " + earlier.source(),
					"Give one of the annotations a name of its own, or set guardrail.outputs." + this.name + "."
							+ setting.key() + ".");
		}
		if (earlier == null && this.frozen) {
			throw new InvalidDeclarationException(setting.source(),
					"it sets " + setting.key() + " for the output '" + this.name
							+ "', whose bean was defined before this annotation was found",
					"Give the annotation a name of its own, or move the service into one of the application's packages.");
		}
		this.attributes.putIfAbsent(setting.key(), setting);
	}

	/**
	 * Sets the type.
	 * @param forType whether it is declared as such, and not just as what some method
	 * returns
	 */
	void addType(Type declared, boolean forType, String declaredAt) {
		setType(declared, declaredAt);
		this.explicit = true;
		this.declaredForType |= forType;
	}

	/** Has this output guard a method that has checks, unless another output does. */
	void implyBy(Method method, Type declared, String declaredAt) {
		setType(declared, declaredAt);
		this.implying.add(method);
	}

	boolean isImpliedBy(Method method) {
		return this.implying.contains(method);
	}

	/** Returns whether a property or {@code @JsonGuardrail} gives this output's type. */
	boolean isExplicit() {
		return this.explicit;
	}

	/** Returns whether the type is known yet, and is such that a test accepts it. */
	boolean hasType(Predicate<JavaType> test) {
		return this.resolvedType != null && test.test(this.resolvedType);
	}

	private void setType(Type declared, String declaredAt) {
		JavaType resolved = Layers.of(declared).get(0);
		if (this.resolvedType == null) {
			this.type = (declared instanceof Class) ? resolved.getRawClass() : declared;
			this.resolvedType = resolved;
			this.source = declaredAt;
		}
		else if (!this.resolvedType.equals(resolved)) {
			throw new InvalidDeclarationException(declaredAt,
					"the output '" + this.name + "' is " + declared.getTypeName() + " here, but " + type().getTypeName()
							+ " in " + this.source,
					"Give one of them another name, as in @JsonGuardrail(name = \"...\").");
		}
	}

	/**
	 * Resolves the {@code schema} and {@code methods} properties. From here on the
	 * settings are the bean's, and cannot change.
	 */
	void freeze(ResourceLoader resourceLoader) {
		ConfiguredValue location = this.properties.get("schema");
		if (location != null && !this.frozen) {
			this.schema = SchemaFile.read(location, resourceLoader);
			if (this.type == null) {
				addType(JsonNode.class, true, location.source());
			}
		}
		ConfiguredValue listed = this.properties.get("methods");
		if (listed != null && !this.frozen) {
			this.methods = listed.entries()
				.stream()
				.map((entry) -> MethodName.resolve(entry, resolvedType(), listed.source(),
						resourceLoader.getClassLoader()))
				.toList();
		}
		this.frozen = true;
	}

	String name() {
		return this.name;
	}

	String source() {
		return this.source;
	}

	Type type() {
		return declared(this.type);
	}

	Optional<SchemaFile> schema() {
		return Optional.ofNullable(this.schema);
	}

	JavaType resolvedType() {
		return declared(this.resolvedType);
	}

	private <T extends Type> T declared(@Nullable T candidate) {
		if (candidate == null) {
			throw new InvalidDeclarationException(this.source, "the output '" + this.name + "' has no type",
					"Set guardrail.outputs." + this.name
							+ ".type to a class name, or use the name of a type that has @JsonGuardrail.");
		}
		return candidate;
	}

	/**
	 * Returns the interfaces whose methods this output names.
	 */
	Stream<Class<?>> namedServices() {
		return this.methods.stream().map(MethodName::service);
	}

	List<MethodName> methods() {
		return this.methods;
	}

	/**
	 * Returns whether this output lacks the {@code methods} without which a boolean, a
	 * number or a date guards nothing.
	 */
	boolean needsMethods() {
		return this.declaredForType && this.methods.isEmpty() && !ServiceMethod.isGuardedByType(resolvedType());
	}

	boolean isDeclaredForType() {
		return this.declaredForType;
	}

	boolean isAttached() {
		return setting("attach").map((attach) -> (Boolean) attach.value()).orElse(true);
	}

	Optional<ConfiguredValue> setting(String key) {
		return Optional.ofNullable(this.properties.getOrDefault(key, this.attributes.get(key)));
	}

	/**
	 * Puts this output's own settings into a map, in place of any that are there.
	 */
	void override(Map<String, ConfiguredValue> settings) {
		settings.putAll(this.attributes);
		settings.putAll(this.properties);
	}

	@Override
	public String toString() {
		return "'" + this.name + "' from " + this.source;
	}

}
