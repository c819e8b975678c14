package io.github.jsonguardrail.internal.spring.approval;

import java.lang.reflect.Method;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

import io.github.jsonguardrail.internal.call.tool.HeldCallRunner.Ready;
import org.jspecify.annotations.Nullable;

import org.springframework.aop.framework.Advised;
import org.springframework.aop.framework.AdvisedSupport;
import org.springframework.aop.framework.AopProxyUtils;
import org.springframework.aop.framework.ReflectiveMethodInvocation;
import org.springframework.util.ReflectionUtils;

/**
 * Asks whether Spring Security would let this thread call a tool, without calling it.
 * <p>
 * After the claim it is too late to learn that. The same exception may come from a
 * {@code @PostAuthorize} or from deep inside the tool, so the action could not be made
 * pending again, and an approver without the permission would have used it up.
 */
final class MethodSecurity {

	private static final String SPRING_SECURITY = "org.springframework.security.";

	private MethodSecurity() {
	}

	/** Throws what the security interceptors of the tool's proxy would throw. */
	static void check(Ready call) {
		Object bean = call.method().bean();
		while (bean instanceof Advised proxy) {
			check(proxy, call.method().declared(), call.values().toArray());
			bean = AopProxyUtils.getSingletonTarget(proxy);
		}
	}

	private static void check(Advised proxy, Method method, @Nullable Object[] arguments) {
		AdvisedSupport security = new AdvisedSupport();
		Stream.of(proxy.getAdvisors())
			.filter((advisor) -> advisor.getAdvice().getClass().getName().startsWith(SPRING_SECURITY))
			.forEach(security::addAdvisor);
		List<Object> interceptors = security.getInterceptorsAndDynamicInterceptionAdvice(method,
				proxy.getTargetClass());
		try {
			new Rehearsal(proxy, method, arguments, interceptors).proceed();
		}
		catch (Permitted ex) {
			return;
		}
		catch (Throwable ex) {
			ReflectionUtils.rethrowRuntimeException(ex);
		}
		// With @HandleAuthorizationDenied, a refusal is a stand-in result.
		throw new IllegalStateException(
				"The approver may not call " + method.getName() + ". The action stays pending.");
	}

	/** A call that goes through some interceptors, and stops short of the method. */
	private static final class Rehearsal extends ReflectiveMethodInvocation {

		Rehearsal(Advised proxy, Method method, @Nullable Object[] arguments, List<Object> interceptors) {
			super(proxy, Objects.requireNonNullElse(AopProxyUtils.getSingletonTarget(proxy), proxy), method, arguments,
					proxy.getTargetClass(), interceptors);
		}

		@Override
		protected Object invokeJoinpoint() {
			throw new Permitted();
		}

	}

	/** Ends a rehearsal before any interceptor can judge a result that does not exist. */
	private static final class Permitted extends RuntimeException {

	}

}
