package io.github.jsonguardrail.internal.call.tool;

import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import com.fasterxml.jackson.databind.Module;
import dev.langchain4j.invocation.InvocationContext;
import io.github.jsonguardrail.internal.guard.ValueWriter;
import io.github.jsonguardrail.internal.json.JsonPath;
import io.github.jsonguardrail.internal.json.JsonSlice;
import io.github.jsonguardrail.internal.json.JsonText;
import io.github.jsonguardrail.internal.reply.BindingFailures;
import io.github.jsonguardrail.internal.reply.Findings;
import io.github.jsonguardrail.internal.shape.Property;
import io.github.jsonguardrail.internal.shape.Slot;
import io.github.jsonguardrail.internal.shape.Struct;
import io.github.jsonguardrail.internal.shape.jackson.BoundParameters;
import io.github.jsonguardrail.internal.shape.jackson.BoundType;
import org.jspecify.annotations.Nullable;

/** Describes and binds the parameters of a tool's method. Thread-safe. */
final class MethodParameters {

	private final Class<?> owner;

	private final int count;

	/** The parameters that the model gives, by name and in their order. */
	private final Map<String, ToolParameter> given = new LinkedHashMap<>();

	private final Map<Integer, Function<InvocationContext, @Nullable Object>> injectors = new HashMap<>();

	private final BoundParameters binder;

	private final BoundType bound;

	/** Only a held call needs these, so each is made at its first use. */
	private final Map<String, ValueWriter> writers = new ConcurrentHashMap<>();

	/**
	 * Describes a method's parameters.
	 * @param owner the class that the method is called on
	 */
	MethodParameters(Class<?> owner, Method method, List<Module> modules, int maxDepth) {
		this.owner = owner;
		this.count = method.getParameterCount();
		Map<Parameter, String> names = new HashMap<>();
		for (ToolParameter parameter : ToolParameter.allOf(method)) {
			Function<InvocationContext, @Nullable Object> injector = parameter.injector();
			if (injector != null) {
				this.injectors.put(parameter.index(), injector);
			}
			else {
				this.given.put(parameter.name(), parameter);
				names.put(parameter.parameter(), parameter.name());
			}
		}
		this.binder = BoundParameters.of(owner, method, names::get, BareFieldsModule.addTo(modules), maxDepth);
		Struct struct = this.binder.struct().withoutProperties();
		this.given.values().forEach((parameter) -> struct.add(describe(parameter)));
		this.bound = this.binder.bound().withShape(struct);
	}

	/** Adds what {@code @P} says to what the parameter's type says. */
	private Property describe(ToolParameter parameter) {
		Property plain = Objects.requireNonNull(this.binder.struct().property(parameter.name()));
		String description = Stream
			.of(parameter.description().orElse(plain.description()),
					parameter.defaultValue().map((text) -> "the default is " + text).orElse(""))
			.filter((note) -> !note.isEmpty())
			.collect(Collectors.joining("; "));
		Slot slot = plain.slot().withNullable(plain.slot().nullable() || parameter.isMarkedOptional());
		return new Property(plain.name(), plain.aliases(), plain.javaName(), slot, false, description, null);
	}

	/**
	 * Returns whether two parameters have one name, so that the model can give only one.
	 */
	boolean hasRepeatedName() {
		return this.given.size() + this.injectors.size() < this.count;
	}

	/** Returns the arguments as one JSON object, whose properties are the parameters. */
	BoundType bound() {
		return this.bound;
	}

	Collection<ToolParameter> given() {
		return this.given.values();
	}

	Slot slotOf(ToolParameter parameter) {
		return Objects.requireNonNull(this.bound.shape().slotAt(parameter.name()));
	}

	/**
	 * Returns a value for each parameter. An argument that does not bind is null there,
	 * so that the others' constraints can be reported in the same answer.
	 * @param json the arguments, as a valid JSON object
	 * @param findings what is known to be wrong with them, to which a failure is added
	 */
	List<@Nullable Object> bind(String json, InvocationContext invocation, Findings findings) {
		List<@Nullable Object> values = Arrays.asList(new Object[this.count]);
		this.injectors.forEach((index, injector) -> values.set(index, injector.apply(invocation)));
		Map<String, String> members = new HashMap<>();
		JsonSlice.membersOf(json).forEach((member) -> members.put(member.getKey(), member.getValue().json()));
		this.given.forEach((name, parameter) -> {
			try {
				if (!findings.hasProblemAround(JsonPath.ROOT.key(name))) {
					values.set(parameter.index(), bind(parameter, name, members.getOrDefault(name, "null")));
				}
			}
			catch (IOException | RuntimeException ex) {
				findings.add(parameter.locate(BindingFailures.translate(ex)));
			}
		});
		return values;
	}

	private @Nullable Object bind(ToolParameter parameter, String name, String json) throws IOException {
		return (json.equals("null") && parameter.defaultValue().isPresent()) ? bindDefault(parameter)
				: this.binder.bind(name, json);
	}

	/** Binds a default anew for each call, since the tool may change it. */
	@Nullable Object bindDefault(ToolParameter parameter) throws IOException {
		Class<?> type = parameter.parameter().getType();
		if (type.isEnum()) {
			return defaultConstant(parameter);
		}
		// LangChain4j has a default written without quotes for a text or a UUID, and as
		// JSON for all else.
		String text = parameter.defaultValue().orElseThrow();
		return this.binder.bind(parameter.name(),
				(type == String.class || type == UUID.class) ? JsonText.quote(text) : text);
	}

	private static Object defaultConstant(ToolParameter parameter) {
		String text = parameter.defaultValue().orElseThrow().strip();
		return Stream.of(text, text.toUpperCase(Locale.ROOT))
			.flatMap((name) -> Stream.of(parameter.parameter().getType().getEnumConstants())
				.filter((constant) -> ((Enum<?>) constant).name().equals(name)))
			.findFirst()
			.orElseThrow();
	}

	/**
	 * Returns the JSON that a model would give for a parameter's value.
	 * @throws IllegalStateException if Jackson cannot write the value
	 */
	String write(String name, Object value) {
		return this.writers.computeIfAbsent(name, this::writerOf).write(value);
	}

	private ValueWriter writerOf(String name) {
		ToolParameter parameter = Objects.requireNonNull(this.given.get(name));
		return new ValueWriter(
				new BoundType(this.bound.mapper(), parameter.typeIn(this.owner), slotOf(parameter).shape(), List.of()));
	}

	/** Returns the values that the model gave, by name. */
	Map<String, Object> byName(MethodArguments arguments) {
		Map<String, Object> named = new LinkedHashMap<>();
		this.given.forEach((name, parameter) -> named.put(name, arguments.values().get(parameter.index())));
		return named;
	}

}
