package io.github.jsonguardrail.internal.spring;

import java.util.LinkedHashMap;
import java.util.Map;

import org.springframework.beans.factory.aot.BeanRegistrationAotProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.beans.factory.support.RootBeanDefinition;

/**
 * The AI services and agents that came by {@code registerSingleton}, and so pass through
 * no post-processor.
 */
record RegisteredServices(ConfigurableListableBeanFactory beanFactory) {

	/**
	 * Makes each an ordinary bean, which is guarded before another bean can call it.
	 */
	void defineAsBeans() {
		find().forEach((name, service) -> {
			Class<?> type = Proxies.target(service).getClass().getInterfaces()[0];
			RootBeanDefinition definition = new RootBeanDefinition(type);
			definition.setInstanceSupplier(() -> service);
			definition.setLazyInit(false);
			definition.setAttribute(BeanRegistrationAotProcessor.IGNORE_REGISTRATION_ATTRIBUTE, true);
			((BeanDefinitionRegistry) this.beanFactory).registerBeanDefinition(name, definition);
		});
	}

	/** Guards those that were registered while the beans were being created. */
	void attach() {
		find().forEach((name, service) -> this.beanFactory.getBean(ServiceAttacher.class)
			.attach(Proxies.target(service), name));
	}

	private Map<String, Object> find() {
		Map<String, Object> services = new LinkedHashMap<>();
		for (String name : this.beanFactory.getSingletonNames()) {
			Object singleton = this.beanFactory.containsBeanDefinition(name) ? null
					: this.beanFactory.getSingleton(name);
			if (singleton != null && ServiceAttacher.isGuardable(Proxies.target(singleton))) {
				services.put(name, singleton);
			}
		}
		return services;
	}

}
