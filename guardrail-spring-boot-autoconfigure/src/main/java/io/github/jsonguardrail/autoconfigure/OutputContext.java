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
 *
 * @param beanFactory the application's beans
 * @param builders what makes a builder from them
 * @param rules the rule beans
 * @param observers the observers, which are fetched at the first call
 * @param warnings the warnings that have been logged
 */
record OutputContext(ConfigurableListableBeanFactory beanFactory, GuardrailBuilderFactory builders, RuleBeans rules,
		Lazy<List<CallObserver>> observers, Set<String> warnings) {

	private static final Logger logger = LoggerFactory.getLogger(OutputContext.class);

	OutputContext(ConfigurableListableBeanFactory beanFactory) {
		this(beanFactory, new GuardrailBuilderFactory(beanFactory), new RuleBeans(beanFactory),
				new Lazy<>(() -> beanFactory.getBeanProvider(CallObserver.class).orderedStream().toList()),
				ConcurrentHashMap.newKeySet());
	}

	/**
	 * Logs a warning once, however many outputs share its cause.
	 */
	void warn(String warning) {
		if (this.warnings.add(warning)) {
			logger.warn("{}", warning);
		}
	}

}
