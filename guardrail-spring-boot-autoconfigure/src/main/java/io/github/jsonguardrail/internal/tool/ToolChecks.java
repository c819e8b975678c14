package io.github.jsonguardrail.internal.tool;

import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.Module;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.agent.tool.ToolSpecifications;
import dev.langchain4j.model.chat.request.json.JsonObjectSchema;
import dev.langchain4j.service.tool.AiServiceTool;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.langchain4j.service.tool.ToolService;
import io.github.jsonguardrail.JsonGuardrail;
import io.github.jsonguardrail.internal.call.Once;
import org.jspecify.annotations.Nullable;

/**
 * Decides which tools of an application are checked, and keeps their descriptions.
 * Thread-safe.
 */
public final class ToolChecks {

	/** A service keeps its own tools' descriptions, so this limits only provided ones. */
	private static final int CACHED = 512;

	private final ToolSettings settings;

	private final ToolEnvironment environment;

	/** Gives the method of an executor, or null where it has none. */
	private final Function<ToolExecutor, @Nullable ToolMethod> methods;

	private final RecentEntries<MethodKey, MethodEntry> described = new RecentEntries<>(CACHED);

	private final SpecificationSchemas schemas;

	public ToolChecks(ToolSettings settings, ToolEnvironment environment,
			Function<ToolExecutor, @Nullable ToolMethod> methods) {
		this.settings = settings;
		this.environment = environment;
		this.methods = methods;
		this.schemas = new SpecificationSchemas(environment);
	}

	public ToolSettings settings() {
		return this.settings;
	}

	ToolEnvironment environment() {
		return this.environment;
	}

	/** Returns the methods of a service's own tools, by the tools' names. */
	public Map<String, ToolMethod> methodsOf(ToolService service) {
		Map<String, ToolMethod> found = new TreeMap<>();
		service.toolExecutors().forEach((name, executor) -> {
			ToolMethod method = this.methods.apply(GuardedToolExecutor.unwrap(executor));
			if (method != null) {
				found.put(name, method);
			}
		});
		return found;
	}

	/**
	 * Returns whether a tool of a service is checked, or one that it is provided may be.
	 */
	public boolean applyTo(ToolService service) {
		return this.settings.enabled() ? ServiceTools.anyIn(service)
				: methodsOf(service).entrySet().stream().anyMatch((tool) -> isChecked(tool.getKey(), tool.getValue()));
	}

	public boolean isChecked(String name, @Nullable ToolMethod method) {
		return !this.settings.exclude().contains(name)
				&& (this.settings.enabled() || (method != null && this.environment.annotationOf(method) != null));
	}

	/**
	 * Returns a tool behind its stand-in executor, and with the specification that the
	 * model should see.
	 * @throws UncheckableToolException if it is to be checked, and its method cannot be
	 * described. A schema is read only when the tool's description is first asked for.
	 */
	AiServiceTool guard(AiServiceTool tool, ServiceCalls calls) {
		ToolExecutor executor = tool.toolExecutor();
		ToolSpecification specification = tool.toolSpecification();
		ToolMethod method = this.methods.apply(executor);
		CheckedTool checked = null;
		if (method != null && isChecked(tool.name(), method)) {
			Object target = this.environment.target(method.bean());
			MethodEntry entry = describe(tool.name(), method, target);
			boolean handWritten = !Objects.equals(specification.parameters(), entry.generated());
			checked = new MethodTool(entry.method(), method, target, handWritten
					? this.schemas.of(tool, entry.method().description().settings().reading()).pipeline() : null);
			specification = handWritten ? specification : specification.toBuilder().parameters(entry.ours()).build();
		}
		else if (isChecked(tool.name(), method)) {
			checked = new SchemaTool(Once.of(() -> SchemaTool.describe(tool.name(),
					this.schemas.of(tool, this.settings.reading()), this.settings, this.environment)), executor);
		}
		return tool.toBuilder()
			.toolSpecification(specification)
			.toolExecutor(new GuardedToolExecutor(executor, checked, calls, this.environment))
			.build();
	}

	private MethodEntry describe(String name, ToolMethod method, Object target) {
		Method declared = method.declared();
		if (!declared.getDeclaringClass().isInstance(target)) {
			throw new UncheckableToolException(name, "its proxy hides the object whose constraints are to be validated",
					null);
		}
		try {
			return this.described.get(new MethodKey(name, target.getClass(), declared), () -> MethodEntry.of(
					MethodDescription.of(name, target.getClass(), declared, settingsOf(method), this.environment),
					declared));
		}
		catch (IllegalArgumentException ex) {
			throw new UncheckableToolException(name, String.valueOf(ex.getMessage()), ex);
		}
	}

	private ToolSettings settingsOf(ToolMethod method) {
		JsonGuardrail annotation = this.environment.annotationOf(method);
		if (annotation == null) {
			return this.settings;
		}
		List<String> idle = ToolAnnotation.idleAttributes(annotation);
		if (!idle.isEmpty()) {
			this.environment.warn("The attributes %s of @JsonGuardrail on %s.%s do not apply to a tool's arguments."
				.formatted(idle, method.declared().getDeclaringClass().getName(), method.declared().getName()));
		}
		return ToolAnnotation.apply(annotation, this.settings);
	}

	/**
	 * Returns the types of the checked methods' parameters, and those inside containers.
	 */
	public Stream<JavaType> argumentTypes() {
		return this.described.values().stream().flatMap((entry) -> entry.method().types().stream());
	}

	/**
	 * Returns the names of a method's parameters that hold a {@code @Verbatim} or, if
	 * asked, a constraint, at any depth.
	 */
	public static List<String> parametersToCheck(Method method, List<Module> modules, boolean withConstraints) {
		MethodParameters parameters = new MethodParameters(method.getDeclaringClass(), method, modules,
				ToolSettings.DEFAULTS.reading().maxDepth());
		return parameters.given()
			.stream()
			.filter((parameter) -> parameters.slotOf(parameter)
				.selfAndInner()
				.anyMatch((slot) -> slot.verbatim() || (withConstraints && !slot.constraints().isEmpty())))
			.map(ToolParameter::name)
			.toList();
	}

	/** Returns whether LangChain4j gives a parameter its value, and not the model. */
	public static boolean isInjected(Parameter parameter) {
		return new ToolParameter(0, parameter).isInjected();
	}

	private record MethodKey(String name, Class<?> owner, Method method) {
	}

	/**
	 * A described method, with its parameters as LangChain4j writes them and as we do.
	 * Both are null where it has none.
	 */
	private record MethodEntry(MethodDescription method, @Nullable JsonObjectSchema generated,
			@Nullable JsonObjectSchema ours) {

		static MethodEntry of(MethodDescription method, Method declared) {
			JsonObjectSchema generated = ToolSpecifications.toolSpecificationFrom(declared).parameters();
			return new MethodEntry(method, generated,
					(generated != null) ? ParametersSchema.of(method.description().shape(), generated) : null);
		}

	}

}
