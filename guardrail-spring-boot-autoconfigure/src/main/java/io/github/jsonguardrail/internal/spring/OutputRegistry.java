package io.github.jsonguardrail.internal.spring;

import java.lang.reflect.Type;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.internal.service.GuardedMethod;
import io.github.jsonguardrail.internal.shape.jackson.Layers;
import io.github.jsonguardrail.internal.shape.jackson.VerbatimMembers;
import org.jspecify.annotations.Nullable;

import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.config.BeanFactoryPostProcessor;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.core.Ordered;
import org.springframework.core.env.Environment;
import org.springframework.core.io.Resource;
import org.springframework.core.io.ResourceLoader;

/**
 * Defines the beans of an application's outputs, and finds the output for each method of
 * a service.
 */
public final class OutputRegistry implements BeanFactoryPostProcessor, SmartInitializingSingleton, Ordered {

	private final DeclarationReader reader;

	private final ResourceLoader resourceLoader;

	private final Map<Declaration, OutputBean> beans = new ConcurrentHashMap<>();

	/**
	 * The output of each guardrail bean. Where several share one bean of the user's, this
	 * has the first in the order of their names.
	 */
	private final Map<String, OutputBean> byBeanName = new ConcurrentHashMap<>();

	private final Set<OutputResolver.Claim> claimed = ConcurrentHashMap.newKeySet();

	private @Nullable OutputContext context;

	private @Nullable BeanDefiner definer;

	private @Nullable ScannedClasses scanned;

	/** Made on demand, since it needs the optional {@code langchain4j} library. */
	private @Nullable ToolRegistry tools;

	public OutputRegistry(Environment environment, ResourceLoader resourceLoader) {
		this.reader = new DeclarationReader(new Declarations(), environment, resourceLoader);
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
		this.context = new OutputContext(beanFactory, this.resourceLoader);
		this.definer = new BeanDefiner(this.context);
		beanFactory.addBeanPostProcessor(new GuardrailConfigurer());
		if (LangChain4jVersions.hasAiServices(beanFactory.getBeanClassLoader())) {
			new RegisteredServices(beanFactory).defineAsBeans();
		}
		this.scanned = this.reader.readApplication(beanFactory);
		this.reader.declarations().all().forEach(this::beanOf);
	}

	@Override
	public void afterSingletonsInstantiated() {
		OutputContext context = Objects.requireNonNull(this.context);
		boolean hasServices = LangChain4jVersions.hasAiServices(context.beanFactory().getBeanClassLoader());
		if (hasServices) {
			new RegisteredServices(context.beanFactory()).attach();
		}
		// Even if no service uses the output, a guardrail of the user's is compared with
		// its
		// settings, and a file of examples is read.
		this.beans.values()
			.stream()
			.filter((bean) -> bean.isUsersOwn() || context.examples().mayServe(bean))
			.forEach(OutputBean::guard);
		context.examples().requireEachBeanFits(this.beans.keySet());
		new IdleDeclarations(context, this.beans.keySet(), this.claimed, hasServices ? tools() : null).report();
	}

	synchronized ToolRegistry tools() {
		if (this.tools == null) {
			this.tools = new ToolRegistry(Objects.requireNonNull(this.context), this.reader.declarations());
		}
		return this.tools;
	}

	/**
	 * Returns the methods of a service that are to be guarded. This creates the guardrail
	 * beans that they need.
	 */
	List<GuardedMethod> guardedMethodsOf(Class<?> service) {
		return claimsOn(service).stream()
			.map((claim) -> new MethodGuardFactory(beanOf(claim.output()), Objects.requireNonNull(this.context))
				.create(service, claim.method()))
			.toList();
	}

	private synchronized List<OutputResolver.Claim> claimsOn(Class<?> service) {
		List<OutputResolver.Claim> claims = this.reader.readService(service, this::hasRule);
		this.reader.declarations().all().forEach(this::beanOf);
		this.claimed.addAll(claims);
		return claims;
	}

	/**
	 * Returns whether a type, or one inside its containers, has an output or has checks
	 * that imply one.
	 */
	boolean declares(Type type) {
		List<Declaration> outputs = this.beans.keySet()
			.stream()
			.filter((output) -> Layers.of(type)
				.stream()
				.filter(ServiceMethod::isGuardedByType)
				.anyMatch(output.resolvedType()::equals))
			.toList();
		return outputs.isEmpty() ? VerbatimMembers.occursInside(type) || hasRule(type)
				: outputs.stream().anyMatch(Declaration::isAttached);
	}

	boolean hasRule(Type type) {
		return Objects.requireNonNull(this.context).rules().reach(type);
	}

	ScannedClasses scanned() {
		return Objects.requireNonNull(this.scanned);
	}

	Stream<Resource> exampleFiles() {
		return this.beans.values()
			.stream()
			.map(OutputBean::examplesLocation)
			.filter(Objects::nonNull)
			.map(Objects.requireNonNull(this.context).examples()::resourceAt);
	}

	Set<Declaration> outputs() {
		return this.beans.keySet();
	}

	/** Returns the settings in effect for each output, by their keys. */
	Map<Declaration, Map<String, @Nullable Object>> settings() {
		return this.beans.entrySet()
			.stream()
			.collect(Collectors.toMap(Map.Entry::getKey, (bean) -> bean.getValue().describeSettings()));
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
			this.byBeanName.putIfAbsent(bean.beanName(), bean);
		}
		return bean;
	}

	/**
	 * Gives each guardrail bean its output's name, rules and observers, for when it is
	 * called directly and not through a service. That needs the finished bean, so it
	 * happens after initialization.
	 */
	private final class GuardrailConfigurer implements BeanPostProcessor {

		@Override
		public Object postProcessAfterInitialization(Object bean, String beanName) {
			OutputBean output = OutputRegistry.this.byBeanName.get(beanName);
			if (output != null && bean instanceof JsonExtractorOutputGuardrail<?> guardrail) {
				GuardrailSeams.of(guardrail).configure().accept(output::guard);
			}
			return bean;
		}

	}

}
