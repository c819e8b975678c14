package io.github.jsonguardrail.internal.shape.jackson;

import java.util.List;

import com.fasterxml.jackson.databind.Module;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.util.ClassUtil;

/**
 * Stands for Jackson's modules for {@code java.time}, {@code Optional} and Kotlin, which
 * each guardrail bean has before it is customized. It creates them anew for each mapper.
 */
public final class StandardModule extends SimpleModule {

	public static final List<String> NAMES = List.of("com.fasterxml.jackson.datatype.jsr310.JavaTimeModule",
			"com.fasterxml.jackson.datatype.jdk8.Jdk8Module", "com.fasterxml.jackson.module.kotlin.KotlinModule");

	private final List<Class<?>> present;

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
		return List.of(this, new InferenceModule());
	}

	@Override
	public List<Module> getDependencies() {
		return this.present.stream().map((module) -> (Module) ClassUtil.createInstance(module, true)).toList();
	}

}
