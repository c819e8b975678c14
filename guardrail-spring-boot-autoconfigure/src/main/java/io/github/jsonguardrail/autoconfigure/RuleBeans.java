package io.github.jsonguardrail.autoconfigure;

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
import io.github.jsonguardrail.RuleContext;
import io.github.jsonguardrail.internal.declaration.InvalidDeclarationException;
import io.github.jsonguardrail.internal.output.Layers;
import io.github.jsonguardrail.internal.output.Lazy;
import io.github.jsonguardrail.internal.output.Rule;
import io.github.jsonguardrail.internal.output.RuleScope;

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

	private final Map<String, Rule> rules = new ConcurrentHashMap<>();

	RuleBeans(ConfigurableListableBeanFactory beanFactory) {
		this.beanFactory = beanFactory;
	}

	/**
	 * Returns the rules for a type and for the types inside its containers, in their
	 * order.
	 */
	Supplier<List<Rule>> forType(JavaType type) {
		List<JavaType> layers = Layers.of(type);
		return new Lazy<>(() -> types().entrySet()
			.stream()
			.filter((bean) -> layers.stream().anyMatch((layer) -> Rule.fits(bean.getValue(), layer)))
			.sorted(Comparator.comparingInt((bean) -> order(bean.getKey())))
			.map((bean) -> rule(bean.getKey(), bean.getValue()))
			.toList());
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

	private static JavaType toJackson(ResolvableType type) {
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

	@SuppressWarnings("unchecked") // A rule gets only values of its type.
	private Rule rule(String name, JavaType type) {
		OutputRule<Object> bean = this.beanFactory.getBean(name, OutputRule.class);
		return this.rules.computeIfAbsent(name,
				(absent) -> new Rule(type, (value, scope) -> bean.check(value, new BeanRuleContext(scope))));
	}

	private static final class BeanRuleContext extends RuleScope implements RuleContext {

		BeanRuleContext(RuleScope scope) {
			super(scope);
		}

	}

}
