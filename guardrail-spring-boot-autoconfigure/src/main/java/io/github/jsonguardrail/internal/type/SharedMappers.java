package io.github.jsonguardrail.internal.type;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

import com.fasterxml.jackson.databind.Module;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;

/**
 * Lets the types that have exactly the same modules share a mapper, and with it the
 * deserializers that they have in common. It travels as the last of those modules, and
 * changes no binding.
 */
public final class SharedMappers extends SimpleModule {

	private final List<Module> modules;

	private final Map<Integer, ObjectMapper> byMaxDepth = new ConcurrentHashMap<>();

	private SharedMappers(List<Module> shared) {
		this.modules = Stream.concat(shared.stream(), Stream.of(this)).toList();
	}

	/**
	 * Marks modules that never change. A list with any other module gets a mapper of its
	 * own.
	 */
	public static List<Module> sharing(List<Module> modules) {
		return new SharedMappers(modules).modules;
	}

	static ObjectMapper find(List<Module> modules, int maxDepth, Supplier<ObjectMapper> factory) {
		return of(modules).map((shared) -> shared.byMaxDepth.computeIfAbsent(maxDepth, (absent) -> factory.get()))
			.orElseGet(factory);
	}

	/**
	 * Stops sharing a mapper that failed on a type. Jackson keeps the deserializers that
	 * it had half made, and they would hide the fault from the next type.
	 */
	static void retire(List<Module> modules, int maxDepth) {
		of(modules).ifPresent((shared) -> shared.byMaxDepth.remove(maxDepth));
	}

	private static Optional<SharedMappers> of(List<Module> modules) {
		return (!modules.isEmpty() && modules.get(modules.size() - 1) instanceof SharedMappers shared
				&& shared.modules.equals(modules)) ? Optional.of(shared) : Optional.empty();
	}

}
