package io.github.jsonguardrail.autoconfigure;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.langchain4j.guardrail.OutputGuardrail;
import dev.langchain4j.service.AiServices;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.observation.ObservationRegistry;

import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.beans.factory.config.BeanFactoryPostProcessor;
import org.springframework.boot.actuate.autoconfigure.endpoint.condition.ConditionalOnAvailableEndpoint;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingClass;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Conditional;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Role;
import org.springframework.core.env.Environment;
import org.springframework.core.io.ResourceLoader;

import io.github.jsonguardrail.JsonGuardrail;
import io.github.jsonguardrail.internal.call.tool.HeldCallRunner;
import io.github.jsonguardrail.internal.spring.CallMeters;
import io.github.jsonguardrail.internal.spring.CallObservations;
import io.github.jsonguardrail.internal.spring.GuardrailsEndpoint;
import io.github.jsonguardrail.internal.spring.JsonGuardrailPostProcessor;
import io.github.jsonguardrail.internal.spring.LangChain4jVersions;
import io.github.jsonguardrail.internal.spring.OnGuardrailEnabledCondition;
import io.github.jsonguardrail.internal.spring.OutputRegistry;
import io.github.jsonguardrail.internal.spring.ServiceAttacher;
import io.github.jsonguardrail.internal.spring.ToolEvents;
import io.github.jsonguardrail.internal.spring.ToolMeters;
import io.github.jsonguardrail.internal.spring.ToolObservations;
import io.github.jsonguardrail.observation.GuardrailObservationConvention;

/**
 * Makes a guardrail bean for each output that is declared under {@code guardrail.outputs}
 * or by {@link JsonGuardrail}, and attaches it to the application's AI services.
 */
@AutoConfiguration
@Conditional(OnGuardrailEnabledCondition.class)
public final class JsonGuardrailAutoConfiguration {

	JsonGuardrailAutoConfiguration() {
	}

	@Configuration(proxyBeanMethods = false)
	@ConditionalOnClass({ OutputGuardrail.class, ObjectMapper.class })
	static class GuardrailConfiguration {

		@Bean
		static OutputRegistry jsonGuardrailRegistry(Environment environment, ResourceLoader resourceLoader) {
			return new OutputRegistry(environment, resourceLoader);
		}

		@Configuration(proxyBeanMethods = false)
		@ConditionalOnClass(AiServices.class)
		static class ServiceConfiguration {

			@Bean
			static JsonGuardrailPostProcessor jsonGuardrailPostProcessor(ObjectProvider<ServiceAttacher> attacher) {
				return new JsonGuardrailPostProcessor(attacher);
			}

			/*
			 * Another post-processor may need an AI service, and so this bean, very
			 * early. Being static and of the infrastructure role lets Spring create it
			 * then without a warning.
			 */
			@Bean
			@Role(BeanDefinition.ROLE_INFRASTRUCTURE)
			static ServiceAttacher jsonGuardrailServiceAttacher(OutputRegistry registry) {
				return new ServiceAttacher(registry);
			}

			@Bean
			@Role(BeanDefinition.ROLE_INFRASTRUCTURE)
			static JsonGuardrailAttacher jsonGuardrailAttacher(ServiceAttacher services) {
				return new JsonGuardrailAttacher(services);
			}

			@Bean
			@Role(BeanDefinition.ROLE_INFRASTRUCTURE)
			static ToolEvents jsonGuardrailToolEvents(ApplicationEventPublisher publisher) {
				return new ToolEvents(publisher);
			}

			@Bean
			@Role(BeanDefinition.ROLE_INFRASTRUCTURE)
			static HeldCallRunner jsonGuardrailHeldCallRunner(ServiceAttacher services) {
				return services.heldCalls();
			}

		}

		@Configuration(proxyBeanMethods = false)
		@ConditionalOnClass(ObservationRegistry.class)
		static class ObservationConfiguration {

			@Bean
			@Role(BeanDefinition.ROLE_INFRASTRUCTURE)
			static CallObservations jsonGuardrailObservations(ObjectProvider<ObservationRegistry> registry,
					ObjectProvider<GuardrailObservationConvention> convention) {
				return new CallObservations(registry, convention);
			}

			@Bean
			@Role(BeanDefinition.ROLE_INFRASTRUCTURE)
			static ToolObservations jsonGuardrailToolObservations(ObjectProvider<ObservationRegistry> registry) {
				return new ToolObservations(registry);
			}

		}

		@Configuration(proxyBeanMethods = false)
		@ConditionalOnClass(MeterRegistry.class)
		static class MetricsConfiguration {

			@Bean
			@Role(BeanDefinition.ROLE_INFRASTRUCTURE)
			static CallMeters jsonGuardrailMeters(ObjectProvider<MeterRegistry> registry) {
				return new CallMeters(registry);
			}

			@Bean
			@Role(BeanDefinition.ROLE_INFRASTRUCTURE)
			static ToolMeters jsonGuardrailToolMeters(ObjectProvider<MeterRegistry> registry) {
				return new ToolMeters(registry);
			}

		}

		@Configuration(proxyBeanMethods = false)
		@ConditionalOnClass({ Endpoint.class, ConditionalOnAvailableEndpoint.class })
		static class EndpointConfiguration {

			@Bean
			@ConditionalOnAvailableEndpoint
			GuardrailsEndpoint guardrailsEndpoint(OutputRegistry registry, ObjectProvider<ServiceAttacher> attacher) {
				return new GuardrailsEndpoint(registry, attacher);
			}

		}

	}

	/**
	 * Stops the start-up where LangChain4j is too old to have guardrails. The
	 * configuration above would back off in silence, as if it were absent.
	 */
	@Configuration(proxyBeanMethods = false)
	@ConditionalOnMissingClass("dev.langchain4j.guardrail.OutputGuardrail")
	static class OutdatedConfiguration {

		@Bean
		static BeanFactoryPostProcessor jsonGuardrailVersionCheck() {
			return (beanFactory) -> LangChain4jVersions.check(beanFactory.getBeanClassLoader());
		}

	}

}
