package io.github.jsonguardrail.autoconfigure;

import java.lang.reflect.Method;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

import io.github.jsonguardrail.internal.service.GuardedMethod;
import org.jspecify.annotations.Nullable;

import org.springframework.beans.factory.config.BeanFactoryPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.core.Ordered;
import org.springframework.core.env.Environment;
import org.springframework.core.io.ResourceLoader;
import org.springframework.util.ClassUtils;

/**
 * Collects an application's outputs and defines their beans. A service whose annotations
 * could not be seen beforehand adds its outputs when it is attached.
 */
final class OutputRegistry implements BeanFactoryPostProcessor, Ordered {

	private final Declarations declarations = new Declarations();

	private final AnnotationReader annotations = new AnnotationReader(this.declarations);

	private final Map<Declaration, OutputBean> beans = new ConcurrentHashMap<>();

	private final Environment environment;

	private final ResourceLoader resourceLoader;

	private @Nullable BeanDefiner definer;

	OutputRegistry(Environment environment, ResourceLoader resourceLoader) {
		this.environment = environment;
		this.resourceLoader = resourceLoader;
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
		ClassLoader classLoader = this.resourceLoader.getClassLoader();
		this.definer = new BeanDefiner(beanFactory);
		PropertyReader.read(this.environment, this.declarations);
		Candidates candidates = Candidates.find(beanFactory, this.environment, this.resourceLoader);
		if (this.declarations.all().isEmpty() && candidates.types().isEmpty()
				&& candidates.services().stream().noneMatch(Candidates::isAnnotated)) {
			return;
		}
		LangChain4jVersions.check(classLoader);
		for (Declaration output : this.declarations.all()) {
			output.setting("type").ifPresent((type) -> {
				output.addType(TypeParser.parse(type, classLoader), true, type.source());
				this.annotations.readType(output.type());
			});
		}
		candidates.types().forEach(this.annotations::readType);
		Map<Class<?>, Map<Method, Declaration>> services = new LinkedHashMap<>();
		if (ClassUtils.isPresent("dev.langchain4j.service.AiServices", classLoader)) {
			candidates.services().forEach((service) -> services.put(service, this.annotations.readService(service)));
		}
		defineNewBeans();
		this.declarations.all()
			.forEach((output) -> output.methods().forEach((name) -> services.putIfAbsent(name.service(), Map.of())));
		// A service may be lazy, and its conflicts must not wait for its first use.
		services.forEach((service, annotated) -> Claims.on(service, this.declarations, annotated));
	}

	/**
	 * Returns the methods of a service that are to be guarded. This creates the guardrail
	 * beans that they need.
	 */
	List<GuardedMethod> guardedMethodsOf(Class<?> service) {
		return claimsOn(service).stream()
			.map((claim) -> new GuardedMethod(service, claim.method().method(), claim.method().kind(),
					beanOf(claim.output()).guardFor(claim.method())))
			.toList();
	}

	private synchronized List<Claims.Claim> claimsOn(Class<?> service) {
		if (this.beans.isEmpty()) {
			if (!Candidates.isAnnotated(service)) {
				return List.of();
			}
			LangChain4jVersions.check(this.resourceLoader.getClassLoader());
		}
		Map<Method, Declaration> annotated = this.annotations.readService(service);
		defineNewBeans();
		return Claims.on(service, this.declarations, annotated);
	}

	synchronized List<OutputBean> outputs() {
		return this.declarations.all().stream().map(this.beans::get).filter(Objects::nonNull).toList();
	}

	private void defineNewBeans() {
		List<Declaration> added = this.declarations.all()
			.stream()
			.filter((output) -> !this.beans.containsKey(output))
			.toList();
		added.forEach((output) -> output.fix(this.resourceLoader.getClassLoader()));
		added.forEach(this::beanOf);
	}

	private OutputBean beanOf(Declaration output) {
		OutputBean bean = this.beans.get(output);
		if (bean == null) {
			OutputBean.Element element = this.declarations.elementOf(output)
				.map((inner) -> new OutputBean.Element(beanOf(inner.output()), inner.levels()))
				.orElse(null);
			bean = Objects.requireNonNull(this.definer).define(output, this.declarations.settingsOf(output), element);
			this.beans.put(output, bean);
		}
		return bean;
	}

}
