package io.github.jsonguardrail.internal.call.tool;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.langchain4j.agent.tool.ToolMemoryId;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.service.tool.ToolService;
import org.jspecify.annotations.Nullable;

import io.github.jsonguardrail.internal.guard.Once;

/**
 * Knows the {@code @Tool} methods of the singleton service beans. It says which of them
 * can be held, and finds the tool of a stored call again. Thread-safe.
 */
public final class HoldableTools implements HeldCallRunner {

	private final Map<Address, Entry> entries = new ConcurrentHashMap<>();

	private final ToolChecks checks;

	private final Supplier<ObjectMapper> mapper;

	private final MemoryIds plainIds;

	HoldableTools(ToolChecks checks) {
		this.checks = checks;
		this.mapper = Once.of(() -> MemoryIds.mapperWith(checks.environment().binding().modules()));
		this.plainIds = new MemoryIds(Object.class, this.mapper);
	}

	/**
	 * Notes the tools of a singleton bean, or of one of its agents. Unchecked ones are
	 * noted too, since a call may be pending from when its tool needed approval.
	 */
	public void register(String bean, Class<?> type, ToolService service) {
		Map<String, ToolMethod> methods = this.checks.methodsOf(service);
		MemoryIds memoryIds = new MemoryIds(type, this.mapper);
		for (ToolSpecification specification : service.toolSpecifications()) {
			ToolMethod method = methods.get(specification.name());
			if (method != null) {
				this.entries.putIfAbsent(new Address(bean, type.getName(), specification.name()),
						new Entry(specification, method, memoryIds));
			}
		}
	}

	/**
	 * Returns a tool as one that can be held, or null where it cannot.
	 * @param bean the name of its service's singleton bean, if it has one
	 * @throws UncheckableToolException if each of its calls must be held, and none can
	 */
	@Nullable HoldableTool find(@Nullable String bean, Class<?> type, GuardedTool guarded) {
		String name = guarded.specification().name();
		if (bean == null) {
			return refuse(name, "its service is not a singleton bean, and so is not found again after a restart",
					"Make the service a singleton bean, which needs no JsonGuardrailAttacher");
		}
		Address address = new Address(bean, type.getName(), name);
		Entry entry = this.entries.get(address);
		if (entry == null || !(guarded.checked() instanceof MethodTool tool)) {
			return refuse(name, "it is not a @Tool method that the service was built with",
					"Give the service a @Tool method that calls it, in its place");
		}
		if (entry.method().bean() != tool.method().bean()) {
			return refuse(name, "two agents of the bean '" + bean + "' have the same interface and a tool of that name",
					"Make each agent a bean of its own");
		}
		for (ToolParameter parameter : ToolParameter.allOf(tool.method().declared())) {
			if (parameter.isInjected() && !parameter.parameter().isAnnotationPresent(ToolMemoryId.class)) {
				return refuse(name,
						"it takes an " + parameter.parameter().getType().getSimpleName()
								+ ", which ends with the service call",
						"Pass what it needs as an argument or a @ToolMemoryId");
			}
		}
		return new HoldableTool(address, tool, entry.memoryIds());
	}

	private @Nullable HoldableTool refuse(String tool, String reason, String remedy) {
		if (this.checks.settings().alwaysHeld().contains(tool)) {
			throw UncheckableToolException.ofUnholdable(tool, reason, remedy);
		}
		return null;
	}

	@Override
	public @Nullable Object memoryIdOf(HeldCall call) {
		MemoryIds.Stored id = new MemoryIds.Stored(call.memoryIdType(), call.memoryId());
		// A text, number or UUID can be read even where its service is gone.
		Object plain = this.plainIds.read(id);
		Entry entry = (plain == null) ? entryOf(call) : null;
		return (entry != null) ? entry.memoryIds().read(id) : plain;
	}

	@Override
	public Recheck recheck(HeldCall call) {
		Entry entry = entryOf(call);
		if (entry == null) {
			return new Unavailable("there is no singleton bean '%s' whose %s has a @Tool method '%s'"
				.formatted(call.service(), call.serviceType(), call.tool()));
		}
		MethodTool tool = this.checks.checkedMethod(entry.specification(), entry.method());
		return new HoldableTool(Address.of(call), tool, entry.memoryIds()).recheck(call);
	}

	private @Nullable Entry entryOf(HeldCall call) {
		// A lazy bean registers its tools when it is created.
		this.checks.environment().createSingleton(call.service());
		return this.entries.get(Address.of(call));
	}

	/**
	 * Where a tool is found.
	 *
	 * @param bean the name of the service's bean
	 * @param serviceType the name of the service's interface
	 * @param tool the tool's name
	 */
	record Address(String bean, String serviceType, String tool) {

		static Address of(HeldCall call) {
			return new Address(call.service(), call.serviceType(), call.tool());
		}

	}

	private record Entry(ToolSpecification specification, ToolMethod method, MemoryIds memoryIds) {

	}

}
