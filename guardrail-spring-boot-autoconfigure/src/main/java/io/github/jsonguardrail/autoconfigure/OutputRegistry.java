package io.github.jsonguardrail.autoconfigure;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

import io.github.jsonguardrail.internal.aiservice.GuardedMethod;
import io.github.jsonguardrail.internal.declaration.Declaration;
import io.github.jsonguardrail.internal.declaration.DeclarationReader;
import io.github.jsonguardrail.internal.declaration.Declarations;
import io.github.jsonguardrail.internal.declaration.OutputResolver;
import io.github.jsonguardrail.internal.loop.Guard;
import org.jspecify.annotations.Nullable;

import org.springframework.beans.factory.config.BeanFactoryPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.core.Ordered;
import org.springframework.core.env.Environment;
import org.springframework.core.io.ResourceLoader;

/**
 * Defines the beans of an application's outputs, and knows them from then on.
 */
final class OutputRegistry implements BeanFactoryPostProcessor, Ordered {

	private final DeclarationReader reader;

	private final Map<Declaration, OutputBean> beans = new ConcurrentHashMap<>();

	private @Nullable BeanDefiner definer;

	OutputRegistry(Environment environment, ResourceLoader resourceLoader) {
		this.reader = new DeclarationReader(environment, resourceLoader,
				() -> LangChain4jVersions.check(resourceLoader.getClassLoader()));
	}

	/**
	 * Runs before LangChain4j's post-processor hides each {@code @AiService} interface
	 * behind a factory bean, and before a test's mocks replace beans.
	 */
	@Override
	public int getOrder() {
		return 0;
	}

	@Override
	public synchronized void postProcessBeanFactory(ConfigurableListableBeanFactory beanFactory) {
		this.definer = new BeanDefiner(beanFactory);
		this.reader.readApplication(beanFactory);
		this.reader.declarations().all().forEach(this::beanOf);
	}

	/**
	 * Returns the methods of a service that are to be guarded. This creates the guardrail
	 * beans that they need.
	 */
	List<GuardedMethod> guardedMethodsOf(Class<?> service) {
		return claimsOn(service).stream()
			.map((claim) -> beanOf(claim.output()).guard(service, claim.method()))
			.toList();
	}

	private synchronized List<OutputResolver.Claim> claimsOn(Class<?> service) {
		List<OutputResolver.Claim> claims = this.reader.readService(service);
		this.reader.declarations().all().forEach(this::beanOf);
		return claims;
	}

	Map<Declaration, Guard> guards() {
		return this.beans.entrySet()
			.stream()
			.collect(Collectors.toMap(Map.Entry::getKey, (bean) -> bean.getValue().guard()));
	}

	private OutputBean beanOf(Declaration output) {
		OutputBean bean = this.beans.get(output);
		if (bean == null) {
			Declarations declarations = this.reader.declarations();
			OutputBean.Element element = declarations.elementOf(output)
				.map((inner) -> new OutputBean.Element(beanOf(inner.output()), inner.levels()))
				.orElse(null);
			bean = Objects.requireNonNull(this.definer).define(output, declarations.settingsOf(output), element);
			this.beans.put(output, bean);
		}
		return bean;
	}

}
