package io.github.jsonguardrail.internal.spring;

import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.core.PriorityOrdered;

/**
 * Attaches the guardrails to each bean that is an AI service or an agent. It is among the
 * first post-processors, so that it also sees a service that another one needs, or is
 * about to wrap.
 */
public final class JsonGuardrailPostProcessor implements BeanPostProcessor, PriorityOrdered {

	private final ObjectProvider<ServiceAttacher> attacher;

	public JsonGuardrailPostProcessor(ObjectProvider<ServiceAttacher> attacher) {
		this.attacher = attacher;
	}

	@Override
	public Object postProcessAfterInitialization(Object bean, String beanName) {
		Object target = Proxies.target(bean);
		if (ServiceAttacher.isGuardable(target)) {
			this.attacher.getObject().attach(target, beanName);
		}
		return bean;
	}

	@Override
	public int getOrder() {
		return 0;
	}

}
