package io.github.jsonguardrail.autoconfigure;

import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;

import org.jspecify.annotations.Nullable;

import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.BeanFactoryAware;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.config.InstantiationAwareBeanPostProcessor;
import org.springframework.core.PriorityOrdered;

/**
 * Attaches the guardrails to each bean that is an AI service or an agent. It is among the
 * first post-processors, so that it also sees a service that another one needs, or is
 * about to wrap.
 */
final class JsonGuardrailPostProcessor
		implements InstantiationAwareBeanPostProcessor, BeanFactoryAware, PriorityOrdered {

	private final ObjectProvider<JsonGuardrailAttacher> attacher;

	private final AtomicBoolean swept = new AtomicBoolean();

	private @Nullable ConfigurableListableBeanFactory beanFactory;

	JsonGuardrailPostProcessor(ObjectProvider<JsonGuardrailAttacher> attacher) {
		this.attacher = attacher;
	}

	@Override
	public void setBeanFactory(BeanFactory beanFactory) {
		this.beanFactory = (ConfigurableListableBeanFactory) beanFactory;
	}

	/** A bean's constructor may call a service, so that must be guarded by then. */
	@Override
	public @Nullable Object postProcessBeforeInstantiation(Class<?> beanClass, String beanName) {
		if (Objects.requireNonNull(this.beanFactory).isConfigurationFrozen() && !this.swept.getAndSet(true)) {
			attachRegisteredSingletons();
		}
		return null;
	}

	/**
	 * Guards the services from {@code registerSingleton}, which pass through no
	 * post-processor.
	 */
	void attachRegisteredSingletons() {
		ConfigurableListableBeanFactory factory = Objects.requireNonNull(this.beanFactory);
		for (String name : factory.getSingletonNames()) {
			Object singleton = factory.containsBeanDefinition(name) ? null : factory.getSingleton(name);
			if (singleton != null) {
				postProcessAfterInitialization(singleton, name);
			}
		}
	}

	@Override
	public Object postProcessAfterInitialization(Object bean, String beanName) {
		Object target = Proxies.target(bean);
		if (JsonGuardrailAttacher.isGuardable(target)) {
			this.attacher.getObject().attach(target, beanName);
		}
		return bean;
	}

	@Override
	public int getOrder() {
		return 0;
	}

}
