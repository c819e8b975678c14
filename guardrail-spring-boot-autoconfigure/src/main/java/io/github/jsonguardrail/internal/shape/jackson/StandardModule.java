package io.github.jsonguardrail.internal.shape.jackson;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

import com.fasterxml.jackson.databind.Module;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.util.ClassUtil;
import org.jspecify.annotations.Nullable;

/**
 * Stands for the modules that each guardrail bean has before it is customized, and
 * creates them only once a mapper needs them. Types that have no other module share that
 * mapper, and with it the deserializers that they have in common.
 */
public final class StandardModule extends SimpleModule {

	static final String TIME = "com.fasterxml.jackson.datatype.jsr310.JavaTimeModule";

	static final String JDK_8 = "com.fasterxml.jackson.datatype.jdk8.Jdk8Module";

	static final String KOTLIN = "com.fasterxml.jackson.module.kotlin.KotlinModule";

	public static final List<String> NAMES = List.of(TIME, JDK_8, KOTLIN);

	private final List<Class<?>> present;

	private final List<Module> withInference = List.of(this, new InferenceModule());

	private final Map<Integer, ObjectMapper> sharedByMaxDepth = new ConcurrentHashMap<>();

	/**
	 * Creates the module.
	 * @param present the classes of those {@link #NAMES} that the application has
	 */
	public StandardModule(List<Class<?>> present) {
		this.present = present;
	}

	/**
	 * Returns what a bean's builder starts with.
	 */
	public List<Module> withInference() {
		return this.withInference;
	}

	/**
	 * Returns the standard module of a list that nothing has changed, or else null.
	 */
	static @Nullable StandardModule alone(List<Module> modules) {
		return (!modules.isEmpty() && modules.get(0) instanceof StandardModule standard
				&& standard.withInference.equals(modules)) ? standard : null;
	}

	@Override
	public List<Module> getDependencies() {
		return this.present.stream().map((module) -> (Module) ClassUtil.createInstance(module, true)).toList();
	}

	Map<Integer, ObjectMapper> sharedByMaxDepth() {
		return this.sharedByMaxDepth;
	}

}
