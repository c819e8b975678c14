package io.github.jsonguardrail.autoconfigure;

import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

import io.github.jsonguardrail.internal.call.CallObserver;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;

/**
 * Holds what an application's outputs share: the bean factory, builders, rules, observers
 * and warnings.
 */
final class OutputContext {

	private static final Logger logger = LoggerFactory.getLogger(OutputContext.class);

	private final ConfigurableListableBeanFactory beanFactory;

	private final GuardrailBuilderFactory builders;

	private final RuleBeans rules;

	private final Set<String> warnings = ConcurrentHashMap.newKeySet();

	private volatile @Nullable List<CallObserver> observers;

	OutputContext(ConfigurableListableBeanFactory beanFactory) {
		this.beanFactory = beanFactory;
		this.builders = new GuardrailBuilderFactory(beanFactory);
		this.rules = new RuleBeans(beanFactory);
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

	/**
	 * Returns the observer beans. They are fetched at the first call, and not while
	 * attaching.
	 */
	List<CallObserver> observers() {
		List<CallObserver> known = this.observers;
		if (known == null) {
			known = this.beanFactory.getBeanProvider(CallObserver.class).orderedStream().toList();
			this.observers = known;
		}
		return known;
	}

	/** Logs a warning once, however many outputs share its cause. */
	void warn(String warning) {
		if (this.warnings.add(warning)) {
			logger.warn("{}", warning);
		}
	}

}
