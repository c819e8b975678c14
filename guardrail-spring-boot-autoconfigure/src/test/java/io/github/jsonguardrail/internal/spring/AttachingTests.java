package io.github.jsonguardrail.internal.spring;

import java.lang.reflect.Proxy;
import java.util.List;

import dev.langchain4j.service.output.OutputParsingException;
import io.github.jsonguardrail.autoconfigure.JsonGuardrailAttacher;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import io.github.jsonguardrail.support.Types.City;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

import org.springframework.aop.framework.ProxyFactory;
import org.springframework.aop.framework.autoproxy.BeanNameAutoProxyCreator;
import org.springframework.aop.support.AopUtils;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.core.Ordered;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.mockito.Mockito.mock;

@ExtendWith(OutputCaptureExtension.class)
class AttachingTests {

	private final ApplicationContextRunner runner = Starter.runner().withPropertyValues(Starter.CITY);

	private static Cities service() {
		return Starter.builder(Cities.class, new ScriptedModel("No.")).build();
	}

	private static int attempts(Cities service) {
		return Starter.invalidReply(catchThrowable(() -> service.city("q"))).attempts().size();
	}

	private static Cities advised(Object service) {
		ProxyFactory factory = new ProxyFactory(service);
		factory.addAdvice((MethodInterceptor) MethodInvocation::proceed);
		return (Cities) factory.getProxy();
	}

	@Test
	void lazyPrototypeAndProxiedServicesAreGuarded() {
		this.runner
			.withBean("lazy", Cities.class, AttachingTests::service, (definition) -> definition.setLazyInit(true))
			.withBean("prototype", Cities.class, AttachingTests::service,
					(definition) -> definition.setScope(BeanDefinition.SCOPE_PROTOTYPE))
			.withBean("proxied", Cities.class, () -> advised(advised(service())))
			.run((context) -> assertThat(List.of("lazy", "prototype", "prototype", "proxied"))
				.allMatch((name) -> attempts(context.getBean(name, Cities.class)) == 3));
	}

	@Test
	void serviceThatAnotherPostProcessorWrapsIsGuarded() {
		BeanNameAutoProxyCreator creator = new BeanNameAutoProxyCreator();
		creator.setBeanNames("cities");
		creator.setOrder(Ordered.HIGHEST_PRECEDENCE);
		this.runner.withBean(BeanNameAutoProxyCreator.class, () -> creator)
			.withBean("cities", Cities.class, AttachingTests::service)
			.run((context) -> {
				assertThat(AopUtils.isAopProxy(context.getBean(Cities.class))).isTrue();
				assertThat(attempts(context.getBean(Cities.class))).isEqualTo(3);
			});
	}

	@Test
	void serviceThatAnotherPostProcessorNeedsIsGuarded(CapturedOutput output) {
		this.runner.withBean(Needy.class)
			.withBean("cities", Cities.class, AttachingTests::service)
			.run((context) -> assertThat(attempts(context.getBean(Cities.class))).isEqualTo(3));
		assertThat(output.getAll().lines().filter((line) -> line.contains("not eligible"))).singleElement()
			.asString()
			.contains("Bean 'cities'");
	}

	@Test
	void mocksAndOtherProxiesPassThrough() {
		Cities mocked = mock(Cities.class);
		Cities handMade = (Cities) Proxy.newProxyInstance(getClass().getClassLoader(), new Class<?>[] { Cities.class },
				(proxy, method, arguments) -> method.invoke(mocked, arguments));
		this.runner.withBean("mock", Cities.class, () -> mocked)
			.withBean("handMade", Cities.class, () -> handMade)
			.run((context) -> {
				assertThat(context.getBean("mock")).isSameAs(mocked);
				assertThat(context.getBean("handMade", Cities.class).city("q")).isNull();
				assertThatIllegalArgumentException()
					.isThrownBy(() -> context.getBean(JsonGuardrailAttacher.class).attach(mocked));
			});
	}

	@Test
	void twoContextsShareNothing() {
		ApplicationContextRunner withService = this.runner.withBean(Cities.class, AttachingTests::service);
		withService.withPropertyValues("guardrail.defaults.max-attempts=1").run((first) -> withService.run((second) -> {
			assertThat(attempts(first.getBean(Cities.class))).isEqualTo(1);
			assertThat(attempts(second.getBean(Cities.class))).isEqualTo(3);
		}));
	}

	@Test
	void attachingTwiceIsAttachingOnce() {
		ScriptedModel model = new ScriptedModel("No.");
		JsonGuardrailAttacher attacher = Starter.attacher(Starter.CITY);
		assertThat(attempts(attacher.attach(attacher.attach(Starter.builder(Cities.class, model).build()))))
			.isEqualTo(3);
		assertThat(model.requests()).hasSize(3);
	}

	@Test
	void outputWithAttachOffIsOnlyABean() {
		this.runner.withPropertyValues("guardrail.outputs.city.attach=false")
			.withBean(Cities.class, AttachingTests::service)
			.run((context) -> {
				assertThat(context).hasBean("cityGuardrail");
				assertThatExceptionOfType(OutputParsingException.class)
					.isThrownBy(() -> context.getBean(Cities.class).city("q"));
			});
	}

	@Test
	void oneLineForEachServiceSaysWhatIsGuarded(CapturedOutput output) {
		this.runner
			.withBean("cities", Cities.class, AttachingTests::service,
					(definition) -> definition.setScope(BeanDefinition.SCOPE_PROTOTYPE))
			.run((context) -> {
				context.getBean("cities");
				context.getBean("cities");
			});
		assertThat(output.getAll().lines()).singleElement()
			.asString()
			.contains("INFO")
			.endsWith("Guarding " + Cities.class.getName()
					+ " (bean 'cities'): all with cityGuardrail, city with cityGuardrail");
	}

	public interface Cities {

		City city(String text);

		List<City> all(String text);

		String chat(String text);

	}

	record Needy(Cities cities) implements BeanPostProcessor {
	}

}
