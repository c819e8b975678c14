package io.github.jsonguardrail.internal.spring;

import java.util.LinkedHashMap;
import java.util.Map;

import org.springframework.aop.scope.ScopedProxyUtils;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.core.ResolvableType;

/**
 * Finds the type arguments of beans, without creating them.
 */
final class BeanTypes {

	private BeanTypes() {
	}

	/**
	 * Returns the beans of a generic type, each seen as that type: by its class, or else
	 * by how it was declared.
	 */
	static Map<String, ResolvableType> of(ConfigurableListableBeanFactory beanFactory, Class<?> generic) {
		Map<String, ResolvableType> types = new LinkedHashMap<>();
		for (String name : beanFactory.getBeanNamesForType(generic, true, false)) {
			if (!ScopedProxyUtils.isScopedTarget(name)) {
				ResolvableType ofClass = ResolvableType.forClass(beanFactory.getType(name, false)).as(generic);
				types.put(name, (ofClass.getGeneric().resolve() == null && beanFactory.containsBeanDefinition(name))
						? beanFactory.getMergedBeanDefinition(name).getResolvableType().as(generic) : ofClass);
			}
		}
		return types;
	}

}
