package io.github.jsonguardrail.internal.spring;

import java.util.List;

import org.springframework.beans.factory.config.ConfigurableBeanFactory;
import org.springframework.util.ClassUtils;

/**
 * The classes of an application that can declare outputs. Code that was generated ahead
 * of time registers them as a bean, since a native image cannot scan for them. That code
 * is in another package, so this class is public.
 *
 * @param types the annotated output types
 * @param services the interfaces that are, by their annotations, AI services
 */
public record ScannedClasses(List<Class<?>> types, List<Class<?>> services) {

	static final String BEAN_NAME = "jsonGuardrailScannedClasses";

	/**
	 * Registers the classes, for generated code. That gives their names, since it cannot
	 * refer to a class that is not public.
	 */
	public static void register(ConfigurableBeanFactory beanFactory, List<String> types, List<String> services) {
		beanFactory.registerSingleton(BEAN_NAME,
				new ScannedClasses(load(types, beanFactory), load(services, beanFactory)));
	}

	static List<Class<?>> load(List<String> names, ConfigurableBeanFactory beanFactory) {
		return names.stream()
			.<Class<?>>map((name) -> ClassUtils.resolveClassName(name, beanFactory.getBeanClassLoader()))
			.toList();
	}

}
