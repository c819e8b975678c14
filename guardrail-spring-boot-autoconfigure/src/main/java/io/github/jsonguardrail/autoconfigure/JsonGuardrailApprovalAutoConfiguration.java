package io.github.jsonguardrail.autoconfigure;

import java.time.Clock;

import javax.sql.DataSource;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.langchain4j.guardrail.OutputGuardrail;
import dev.langchain4j.service.AiServices;
import io.github.jsonguardrail.Approvals;
import io.github.jsonguardrail.internal.call.tool.HeldCallRunner;
import io.github.jsonguardrail.internal.spring.ApprovalSettings;
import io.github.jsonguardrail.internal.spring.InvalidDeclarationException;
import io.github.jsonguardrail.internal.spring.OnGuardrailEnabledCondition;
import io.github.jsonguardrail.internal.spring.ToolEvents;
import io.github.jsonguardrail.internal.spring.approval.ActionTable;
import io.github.jsonguardrail.internal.spring.approval.ApprovalHints;
import io.github.jsonguardrail.internal.spring.approval.ApprovalMeters;
import io.github.jsonguardrail.internal.spring.approval.DecisionObserver;
import io.github.jsonguardrail.internal.spring.approval.ExpirySweeper;
import io.github.jsonguardrail.internal.spring.approval.JdbcApprovals;
import io.github.jsonguardrail.internal.spring.approval.OnApprovalEnabledCondition;
import io.micrometer.core.instrument.MeterRegistry;

import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.beans.factory.config.BeanFactoryPostProcessor;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingClass;
import org.springframework.boot.sql.init.dependency.DependsOnDatabaseInitialization;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Conditional;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.ImportRuntimeHints;
import org.springframework.context.annotation.Lazy;
import org.springframework.core.env.Environment;

/**
 * Makes the {@link Approvals} bean where {@code guardrail.tools.approval} is switched on.
 * Actions are kept in the {@link DataSource} bean named {@code guardrailDataSource}, or
 * else in the application's main one. A {@link Clock} bean, if there is one, tells their
 * age.
 */
@AutoConfiguration(after = JsonGuardrailAutoConfiguration.class)
@ConditionalOnClass({ OutputGuardrail.class, AiServices.class, ObjectMapper.class })
@Conditional({ OnGuardrailEnabledCondition.class, OnApprovalEnabledCondition.class })
public final class JsonGuardrailApprovalAutoConfiguration {

	private static final String JDBC = "org.springframework.jdbc.core.JdbcTemplate";

	JsonGuardrailApprovalAutoConfiguration() {
	}

	private static InvalidDeclarationException noDatabase(String reason) {
		return new InvalidDeclarationException("guardrail.tools.approval",
				"held tool calls are kept in a database, but " + reason,
				"Add spring-boot-starter-jdbc and a driver, and set spring.datasource.url. "
						+ "Of several DataSource beans, make one primary or name it " + ActionTable.DATA_SOURCE + ".");
	}

	@Configuration(proxyBeanMethods = false)
	@ConditionalOnClass(name = JDBC)
	@ImportRuntimeHints(ApprovalHints.class)
	static class JdbcConfiguration {

		// It is never lazy, so that missing tables stop the start-up and not a call.
		@Bean
		@Lazy(false)
		@DependsOnDatabaseInitialization
		ActionTable jsonGuardrailActionTable(@Qualifier(ActionTable.DATA_SOURCE) ObjectProvider<DataSource> named,
				ObjectProvider<DataSource> any, ObjectProvider<Clock> clock, Environment environment) {
			DataSource dataSource = named.getIfAvailable(() -> any.getIfUnique(() -> {
				throw noDatabase("the application has no DataSource bean, or several");
			}));
			return new ActionTable(dataSource, ApprovalSettings.of(environment), clock.getIfUnique(Clock::systemUTC));
		}

		@Bean
		JdbcApprovals jsonGuardrailApprovals(ActionTable table, HeldCallRunner runner,
				ApplicationEventPublisher publisher, ObjectProvider<DecisionObserver> observers) {
			return new JdbcApprovals(table, runner, new ToolEvents(publisher), observers.stream().toList());
		}

		@Bean
		ExpirySweeper jsonGuardrailExpirySweeper(JdbcApprovals approvals, Environment environment) {
			return new ExpirySweeper(approvals, ApprovalSettings.of(environment).expiresAfter());
		}

		@Configuration(proxyBeanMethods = false)
		@ConditionalOnClass(MeterRegistry.class)
		static class MetricsConfiguration {

			@Bean
			ApprovalMeters jsonGuardrailApprovalMeters(ActionTable table, ObjectProvider<MeterRegistry> registry) {
				return new ApprovalMeters(table, registry);
			}

		}

	}

	/** Stops the start-up, since a queue in memory would lose actions. */
	@Configuration(proxyBeanMethods = false)
	@ConditionalOnMissingClass(JDBC)
	static class NoJdbcConfiguration {

		@Bean
		static BeanFactoryPostProcessor jsonGuardrailJdbcCheck() {
			return (beanFactory) -> {
				throw noDatabase("spring-jdbc is not on the class path");
			};
		}

	}

}
