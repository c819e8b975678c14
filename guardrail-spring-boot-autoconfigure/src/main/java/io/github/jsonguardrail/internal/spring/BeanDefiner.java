package io.github.jsonguardrail.internal.spring;

import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import org.jspecify.annotations.Nullable;

import org.springframework.beans.factory.aot.BeanRegistrationAotProcessor;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.core.ResolvableType;
import org.springframework.core.SimpleAliasRegistry;

/**
 * Registers an output's two beans: its builder, and its guardrail unless the user has
 * one.
 */
final class BeanDefiner {

	private final ConfigurableListableBeanFactory beanFactory;

	private final OutputContext context;

	/** The user's guardrail beans, with the type that each is declared as. */
	private final Map<String, ResolvableType> usersGuardrails;

	BeanDefiner(OutputContext context) {
		this.context = context;
		this.beanFactory = context.beanFactory();
		this.usersGuardrails = BeanTypes.of(this.beanFactory, JsonExtractorOutputGuardrail.class);
	}

	OutputBean define(Declaration output, Map<String, ConfiguredValue> settings, OutputBean.@Nullable Element element) {
		String name = OutputNames.bean(output.name());
		ResolvableType type = ResolvableType.forType(output.type());
		ResolvableType guardrailType = ResolvableType.forClassWithGenerics(JsonExtractorOutputGuardrail.class, type);
		// The name may be an alias. Under AOT, the alias that is registered below is part
		// of the generated code, and so exists already.
		String replacement = this.beanFactory.containsLocalBean(name)
				? ((SimpleAliasRegistry) this.beanFactory).canonicalName(name)
				: findUsersGuardrail(guardrailType, output);
		OutputBean bean = new OutputBean(output, settings, element, replacement, this.context);
		if (!this.beanFactory.containsLocalBean(name + "Builder")) {
			register(name + "Builder",
					ResolvableType.forClassWithGenerics(JsonExtractorOutputGuardrail.Builder.class, type),
					BeanDefinition.SCOPE_PROTOTYPE, bean::builder);
		}
		if (replacement == null) {
			register(name, guardrailType, BeanDefinition.SCOPE_SINGLETON, bean::build);
		}
		else if (!replacement.equals(name)) {
			this.beanFactory.registerAlias(replacement, name);
		}
		return bean;
	}

	private @Nullable String findUsersGuardrail(ResolvableType guardrailType, Declaration output) {
		List<String> names = this.usersGuardrails.entrySet()
			.stream()
			.filter((bean) -> bean.getValue().getGeneric().resolve() != null
					&& guardrailType.isAssignableFrom(bean.getValue()))
			.map(Map.Entry::getKey)
			.toList();
		List<String> primary = names.stream()
			.filter((name) -> this.beanFactory.containsBeanDefinition(name)
					&& this.beanFactory.getBeanDefinition(name).isPrimary())
			.toList();
		if (names.size() > 1 && primary.size() != 1) {
			throw new InvalidDeclarationException(output.source(),
					"the beans " + names + " could each be the guardrail of the output '" + output.name() + "'",
					"Name one " + OutputNames.bean(output.name()) + ", or mark it @Primary.");
		}
		return names.isEmpty() ? null : (primary.isEmpty() ? names : primary).get(0);
	}

	private void register(String name, ResolvableType type, String scope, Supplier<?> instance) {
		RootBeanDefinition definition = new RootBeanDefinition(type.toClass());
		definition.setTargetType(type);
		definition.setInstanceSupplier(instance);
		definition.setScope(scope);
		// The bean is eager even under spring.main.lazy-initialization, so that a type
		// that cannot be bound stops the start-up.
		definition.setLazyInit(false);
		definition.setRole(BeanDefinition.ROLE_INFRASTRUCTURE);
		// AOT cannot generate code for an instance supplier, so it skips this bean, which
		// is defined anew at each start from that run's properties.
		definition.setAttribute(BeanRegistrationAotProcessor.IGNORE_REGISTRATION_ATTRIBUTE, true);
		((BeanDefinitionRegistry) this.beanFactory).registerBeanDefinition(name, definition);
	}

}
