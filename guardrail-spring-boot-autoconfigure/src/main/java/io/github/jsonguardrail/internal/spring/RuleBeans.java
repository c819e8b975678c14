package io.github.jsonguardrail.internal.spring;

import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.type.TypeFactory;
import io.github.jsonguardrail.OutputRule;
import io.github.jsonguardrail.internal.guard.Once;
import io.github.jsonguardrail.internal.guard.TypedRule;
import io.github.jsonguardrail.internal.shape.jackson.Layers;

import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.core.Ordered;
import org.springframework.core.ResolvableType;
import org.springframework.core.annotation.Order;
import org.springframework.core.annotation.OrderUtils;

/**
 * The application's {@link OutputRule} beans. One is fetched when it first has a reply to
 * check, so that a rule can itself use an AI service.
 */
final class RuleBeans {

	private final ConfigurableListableBeanFactory beanFactory;

	private final Map<String, TypedRule> rules = new ConcurrentHashMap<>();

	RuleBeans(ConfigurableListableBeanFactory beanFactory) {
		this.beanFactory = beanFactory;
	}

	/**
	 * Returns the rules for a type, in their order. One for a class of the application is
	 * always among them, since a subtype that only the mapper knows may hold its values.
	 */
	Supplier<List<TypedRule>> forType(JavaType type) {
		return Once.of(() -> fetch(Layers.of(type)));
	}

	private List<TypedRule> fetch(List<JavaType> layers) {
		return types().entrySet()
			.stream()
			.filter((bean) -> TypedRule.isForApplicationClass(bean.getValue())
					|| layers.stream().anyMatch((layer) -> TypedRule.fits(bean.getValue(), layer)))
			.sorted(Comparator.comparingInt((bean) -> order(bean.getKey())))
			.map((bean) -> rule(bean.getKey(), bean.getValue()))
			.toList();
	}

	/**
	 * Returns whether a rule for a class of the application reaches a value in a type.
	 */
	boolean reach(Type type) {
		return types().values()
			.stream()
			.anyMatch((rule) -> TypedRule.isForApplicationClass(rule)
					&& TypedRule.reaches(rule, TypeFactory.defaultInstance().constructType(type)));
	}

	/**
	 * Returns the type that each rule checks, by the name of its bean.
	 */
	Map<String, JavaType> types() {
		Map<String, JavaType> types = new LinkedHashMap<>();
		for (BeanFactory level = this.beanFactory; level instanceof ConfigurableListableBeanFactory factory; level = factory
			.getParentBeanFactory()) {
			BeanTypes.of(factory, OutputRule.class)
				.forEach((name, type) -> types.putIfAbsent(name, checkedType(name, type.getGeneric())));
		}
		return types;
	}

	private static JavaType checkedType(String name, ResolvableType type) {
		if (type.resolve() == null) {
			throw new InvalidDeclarationException("The bean " + name,
					"it is an OutputRule, but does not say of which type",
					"Declare it with its type argument, as in @Bean OutputRule<Invoice> totalsAddUp().");
		}
		return toJackson(type);
	}

	static JavaType toJackson(ResolvableType type) {
		TypeFactory types = TypeFactory.defaultInstance();
		return (type.hasGenerics() && !type.hasUnresolvableGenerics())
				? types.constructParametricType(type.toClass(),
						Arrays.stream(type.getGenerics()).map(RuleBeans::toJackson).toArray(JavaType[]::new))
				: types.constructType(type.toClass());
	}

	private int order(String name) {
		Object bean = this.beanFactory.getBean(name);
		Order order = this.beanFactory.findAnnotationOnBean(name, Order.class);
		return (bean instanceof Ordered ordered) ? ordered.getOrder()
				: (order != null) ? order.value() : OrderUtils.getOrder(bean.getClass(), Ordered.LOWEST_PRECEDENCE);
	}

	/**
	 * A rule is fetched once whatever its scope, so that it runs once for a list and its
	 * element.
	 */
	private TypedRule rule(String name, JavaType type) {
		OutputRule<?> bean = this.beanFactory.getBean(name, OutputRule.class);
		return this.rules.computeIfAbsent(name, (absent) -> new TypedRule(type, bean));
	}

}
