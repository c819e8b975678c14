package io.github.jsonguardrail.internal.call.tool;

import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

import com.fasterxml.jackson.databind.JavaType;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.agent.tool.ToolSpecifications;
import dev.langchain4j.model.ModelProvider;
import dev.langchain4j.model.chat.request.json.JsonObjectSchema;
import dev.langchain4j.service.tool.AiServiceTool;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.langchain4j.service.tool.ToolService;
import org.jspecify.annotations.Nullable;

import io.github.jsonguardrail.JsonGuardrail;
import io.github.jsonguardrail.internal.call.provider.SchemaSupport;
import io.github.jsonguardrail.internal.guard.BoundedCache;
import io.github.jsonguardrail.internal.guard.Once;
import io.github.jsonguardrail.internal.guard.Pipeline;
import io.github.jsonguardrail.internal.guard.Settings;
import io.github.jsonguardrail.internal.shape.SchemaWriter;
import io.github.jsonguardrail.internal.shape.Struct;

/**
 * Decides which tools of an application are checked, and keeps their descriptions.
 * Thread-safe.
 */
public final class ToolChecks {

	/**
	 * A service holds on to its own tools' guards, so only provided ones are forgotten.
	 */
	private static final int CACHED = 512;

	private final ToolSettings settings;

	private final ToolEnvironment environment;

	/** Gives the method of an executor, or null where it has none. */
	private final Function<ToolExecutor, @Nullable ToolMethod> methods;

	private final BoundedCache<MethodKey, MethodEntry> described = new BoundedCache<>(CACHED);

	private final BoundedCache<MethodKey, Boolean> declaring = new BoundedCache<>(CACHED);

	private final SpecificationGuards specifications;

	private final HoldableTools holdable;

	public ToolChecks(ToolSettings settings, ToolEnvironment environment,
			Function<ToolExecutor, @Nullable ToolMethod> methods) {
		this.settings = settings;
		this.environment = environment;
		this.methods = methods;
		this.specifications = new SpecificationGuards(environment);
		this.holdable = new HoldableTools(this);
	}

	public ToolSettings settings() {
		return this.settings;
	}

	public HoldableTools holdable() {
		return this.holdable;
	}

	ToolEnvironment environment() {
		return this.environment;
	}

	/** Returns the methods of a service's own tools, by the tools' names. */
	public Map<String, ToolMethod> methodsOf(ToolService service) {
		Map<String, ToolMethod> found = new TreeMap<>();
		service.toolExecutors().forEach((name, executor) -> {
			ToolMethod method = this.methods.apply(executor);
			if (method != null) {
				found.put(name, method);
			}
		});
		return found;
	}

	/**
	 * Returns whether a service has a checked tool, or a provider that may give it one.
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
		if (this.settings.enabled() || this.settings.alwaysHeld().contains(specification.name())
				|| (method != null && this.environment.annotationOf(method) != null)) {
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
	 * Returns a tool with its checks, and with the specification that the model should
	 * see.
	 * @param provider whose client is sent the specification
	 * @throws UncheckableToolException if it is to be checked, and its method cannot be
	 * described. A schema is read only when the tool's description is first asked for.
	 */
	GuardedTool guard(AiServiceTool tool, @Nullable ModelProvider provider) {
		ToolExecutor executor = tool.toolExecutor();
		ToolSpecification specification = tool.toolSpecification();
		ToolMethod method = this.methods.apply(executor);
		if (!isChecked(specification, method)) {
			return new GuardedTool(specification, executor, null);
		}
		if (method == null) {
			Supplier<ToolDescription> description = Once.of(() -> new ToolDescription(
					this.specifications.ofProvided(specification, this.environment.binding())));
			return new GuardedTool(specification, executor, new SchemaTool(description, executor));
		}
		MethodTool checked = checkedMethod(specification, method);
		return new GuardedTool((checked.handWritten() != null) ? specification
				: specification.toBuilder()
					.parameters(describe(tool.name(), method, checked.target()).parametersFor(provider))
					.build(),
				executor, checked);
	}

	/**
	 * Returns the checks of a method.
	 * @param specification the tool as the service was built with it
	 */
	MethodTool checkedMethod(ToolSpecification specification, ToolMethod method) {
		Object target = this.environment.target(method.bean());
		MethodEntry entry = describe(specification.name(), method, target);
		Pipeline handWritten = Objects.equals(specification.parameters(), entry.generated()) ? null
				: this.specifications.ofHandWritten(specification, entry.method().description().settings()).pipeline();
		return new MethodTool(entry.method(), method, target, handWritten);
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

	private Settings settingsOf(ToolMethod method) {
		JsonGuardrail annotation = this.environment.annotationOf(method);
		if (annotation == null) {
			return this.environment.binding();
		}
		List<String> idle = ToolAnnotation.idleAttributes(annotation);
		if (!idle.isEmpty()) {
			this.environment.warn("The attributes %s of @JsonGuardrail on %s.%s do not apply to a tool's arguments."
				.formatted(idle, method.declared().getDeclaringClass().getName(), method.declared().getName()));
		}
		return ToolAnnotation.apply(annotation, this.environment.binding());
	}

	/**
	 * Returns the types of the checked methods' parameters, and those inside containers.
	 */
	public Stream<JavaType> argumentTypes() {
		return this.described.values().stream().flatMap((entry) -> entry.method().types().stream());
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
	 * @param rewritten its parameters as the starter writes them. The key says whether
	 * the model's client makes every property required.
	 */
	private record MethodEntry(MethodDescription method, @Nullable JsonObjectSchema generated,
			Map<Boolean, JsonObjectSchema> rewritten) {

		static MethodEntry of(MethodDescription method, Method declared) {
			return new MethodEntry(method, ToolSpecifications.toolSpecificationFrom(declared).parameters(),
					new ConcurrentHashMap<>());
		}

		@Nullable JsonObjectSchema parametersFor(@Nullable ModelProvider provider) {
			JsonObjectSchema original = this.generated;
			return (original == null) ? null
					: this.rewritten.computeIfAbsent(SchemaSupport.mayRequireAllProperties(provider),
							(requiresAll) -> SchemaWriter.parameters((Struct) this.method.description().shape(),
									original, requiresAll));
		}

	}

}
