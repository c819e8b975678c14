package io.github.jsonguardrail.autoconfigure;

import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

import io.github.jsonguardrail.internal.loop.CallObserver;
import io.github.jsonguardrail.internal.output.Lazy;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;

/**
 * What all the outputs of an application take from it.
 */
final class OutputContext {

	private static final Logger logger = LoggerFactory.getLogger(OutputContext.class);

	private final ConfigurableListableBeanFactory beanFactory;

	private final GuardrailBuilderFactory builders;

	private final RuleBeans rules;

	private final Set<String> warned = ConcurrentHashMap.newKeySet();

	private final Lazy<List<CallObserver>> observers;

	OutputContext(ConfigurableListableBeanFactory beanFactory) {
		this.beanFactory = beanFactory;
		this.builders = new GuardrailBuilderFactory(beanFactory);
		this.rules = new RuleBeans(beanFactory);
		this.observers = new Lazy<>(() -> beanFactory.getBeanProvider(CallObserver.class).orderedStream().toList());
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
	 * Returns the observers, which are fetched once, at the first call.
	 */
	List<CallObserver> observers() {
		return this.observers.get();
	}

	/**
	 * Logs a warning once, however many outputs share its cause.
	 */
	void warn(String warning) {
		if (this.warned.add(warning)) {
			logger.warn("{}", warning);
		}
	}

}
