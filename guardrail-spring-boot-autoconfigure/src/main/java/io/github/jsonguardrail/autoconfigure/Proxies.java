package io.github.jsonguardrail.autoconfigure;

import org.springframework.aop.framework.AopProxyUtils;

/**
 * Looks through Spring AOP proxies.
 */
final class Proxies {

	private Proxies() {
	}

	/**
	 * Returns the object behind all proxies that have a fixed target, or the bean itself.
	 */
	static Object target(Object bean) {
		Object target = AopProxyUtils.getSingletonTarget(bean);
		return (target != null) ? target(target) : bean;
	}

}
