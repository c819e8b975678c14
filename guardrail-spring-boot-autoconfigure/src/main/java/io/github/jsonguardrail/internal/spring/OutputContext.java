package io.github.jsonguardrail.internal.spring;

import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

import io.github.jsonguardrail.internal.guard.CallObserver;
import io.github.jsonguardrail.internal.guard.Once;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.core.io.ResourceLoader;

/**
 * Holds what an application's outputs share: the bean factory, builders, rules, examples,
 * observers and warnings.
 */
final class OutputContext {

	private static final Logger logger = LoggerFactory.getLogger(OutputContext.class);

	private final ConfigurableListableBeanFactory beanFactory;

	private final GuardrailBuilderFactory builders;

	private final RuleBeans rules;

	private final ExampleSources examples;

	private final Set<String> warnings = ConcurrentHashMap.newKeySet();

	private final Supplier<List<CallObserver>> observers;

	OutputContext(ConfigurableListableBeanFactory beanFactory, ResourceLoader resourceLoader) {
		this.beanFactory = beanFactory;
		this.builders = new GuardrailBuilderFactory(beanFactory);
		this.rules = new RuleBeans(beanFactory);
		this.examples = new ExampleSources(beanFactory, resourceLoader);
		this.observers = Once.of(() -> beanFactory.getBeanProvider(CallObserver.class).orderedStream().toList());
	}

	ConfigurableListableBeanFactory beanFactory() {
		return this.beanFactory;
	}

	GuardrailBuilderFactory builders() {
		return this.builders;
	}

	RuleBeans rules() {
		return this.rules;
	}

	ExampleSources examples() {
		return this.examples;
	}

	/**
	 * Returns the observer beans. They are fetched at the first call, and not while
	 * attaching.
	 */
	List<CallObserver> observers() {
		return this.observers.get();
	}

	/** Logs a warning once, however many outputs share its cause. */
	void warn(String warning) {
		if (this.warnings.add(warning)) {
			logger.warn("{}", warning);
		}
	}

}
