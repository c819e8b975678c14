package io.github.jsonguardrail.internal.spring;

import org.springframework.aop.framework.AopProxyUtils;

/**
 * Looks through Spring AOP proxies.
 */
public final class Proxies {

	private Proxies() {
	}

	/**
	 * Returns the object behind all proxies that have a fixed target, or the bean itself.
	 */
	public static Object target(Object bean) {
		Object target = AopProxyUtils.getSingletonTarget(bean);
		return (target != null) ? target(target) : bean;
	}

}
