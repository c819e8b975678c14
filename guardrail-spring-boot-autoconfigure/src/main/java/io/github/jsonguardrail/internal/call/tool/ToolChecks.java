package io.github.jsonguardrail.internal.call.tool;

import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

import com.fasterxml.jackson.databind.JavaType;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.agent.tool.ToolSpecifications;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.model.ModelProvider;
import dev.langchain4j.model.chat.request.json.JsonObjectSchema;
import dev.langchain4j.service.tool.AiServiceTool;
import dev.langchain4j.service.tool.ToolExecution;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.langchain4j.service.tool.ToolService;
import io.github.jsonguardrail.JsonGuardrail;
import io.github.jsonguardrail.internal.call.provider.SchemaSupport;
import io.github.jsonguardrail.internal.guard.Once;
import io.github.jsonguardrail.internal.shape.Struct;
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

	private final RecentEntries<MethodKey, Boolean> declaring = new RecentEntries<>(CACHED);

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
		return !service.toolProviders().isEmpty() || (this.settings.enabled() && !service.toolExecutors().isEmpty())
				|| !checkedIn(service).isEmpty();
	}

	/** Returns the names of a service's own tools that are checked. */
	public List<String> checkedIn(ToolService service) {
		Map<String, ToolMethod> found = methodsOf(service);
		return service.toolSpecifications()
			.stream()
			.filter((specification) -> isChecked(specification, found.get(specification.name())))
			.map(ToolSpecification::name)
			.toList();
	}

	private boolean isChecked(ToolSpecification specification, @Nullable ToolMethod method) {
		if (this.settings.exclude().contains(specification.name())) {
			return false;
		}
		if (this.settings.enabled() || (method != null && this.environment.annotationOf(method) != null)) {
			return true;
		}
		return this.settings.scope() == ToolSettings.Scope.DECLARED && (DeclaredChecks.anyIn(specification)
				|| (method != null && declaresCheck(specification.name(), method)));
	}

	private boolean declaresCheck(String name, ToolMethod method) {
		Method declared = method.declared();
		Object target = this.environment.target(method.bean());
		Class<?> owner = declared.getDeclaringClass().isInstance(target) ? target.getClass()
				: declared.getDeclaringClass();
		return this.declaring.get(new MethodKey(name, owner, declared),
				() -> DeclaredChecks.anyIn(owner, declared, this.environment));
	}

	/**
	 * Returns a tool behind its stand-in executor, and with the specification that the
	 * model should see.
	 * @param provider whose client is sent the specification
	 * @throws UncheckableToolException if it is to be checked, and its method cannot be
	 * described. A schema is read only when the tool's description is first asked for.
	 */
	AiServiceTool guard(AiServiceTool tool, ServiceCalls calls, @Nullable ModelProvider provider) {
		ToolExecutor executor = tool.toolExecutor();
		ToolSpecification specification = tool.toolSpecification();
		ToolMethod method = this.methods.apply(executor);
		CheckedTool checked = null;
		boolean isChecked = isChecked(specification, method);
		if (isChecked && method != null) {
			Object target = this.environment.target(method.bean());
			MethodEntry entry = describe(tool.name(), method, target);
			boolean handWritten = !Objects.equals(specification.parameters(), entry.generated());
			checked = new MethodTool(entry.method(), method, target,
					handWritten
							? this.schemas.of(tool, entry.method().description().settings().reading(), false).pipeline()
							: null);
			specification = handWritten ? specification
					: specification.toBuilder().parameters(entry.oursFor(provider)).build();
		}
		else if (isChecked) {
			checked = new SchemaTool(Once.of(() -> SchemaTool.describe(tool.name(),
					this.schemas.of(tool, this.settings.reading(), true), this.settings, this.environment)), executor);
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
	 * Returns a tool's {@code @CompensateFor} action, such that it gets the values that
	 * the tool got.
	 * @param original the action as LangChain4j made it
	 */
	BiFunction<ToolExecution, InvocationContext, CompletableFuture<Void>> compensation(ToolService service,
			BiFunction<ToolExecution, InvocationContext, CompletableFuture<Void>> original) {
		return (execution, invocation) -> {
			String name = execution.request().name();
			ToolMethod undo = CompensatingMethod.find(name, methodsOf(service).values());
			if (undo != null && service.toolExecutors().get(name) instanceof GuardedToolExecutor guarded
					&& guarded.checked() instanceof MethodTool tool) {
				return CompensatingMethod.call(undo, tool, execution.request(), invocation);
			}
			return original.apply(execution, invocation);
		};
	}

	/** Returns whether LangChain4j gives a parameter its value, and not the model. */
	public static boolean isInjected(Parameter parameter) {
		return new ToolParameter(0, parameter).isInjected();
	}

	private record MethodKey(String name, Class<?> owner, Method method) {
	}

	/**
	 * A described method.
	 *
	 * @param generated its parameters as LangChain4j writes them, or null where it has
	 * none
	 * @param ours its parameters as we write them, by whether a client requires them all
	 */
	private record MethodEntry(MethodDescription method, @Nullable JsonObjectSchema generated,
			Map<Boolean, JsonObjectSchema> ours) {

		static MethodEntry of(MethodDescription method, Method declared) {
			return new MethodEntry(method, ToolSpecifications.toolSpecificationFrom(declared).parameters(),
					new ConcurrentHashMap<>());
		}

		@Nullable JsonObjectSchema oursFor(@Nullable ModelProvider provider) {
			JsonObjectSchema original = this.generated;
			return (original == null) ? null
					: this.ours.computeIfAbsent(SchemaSupport.mayRequireAllProperties(provider),
							(requiresAll) -> ParametersSchema.of((Struct) this.method.description().shape(), original,
									requiresAll));
		}

	}

}
