package io.github.jsonguardrail.support;

import java.util.List;
import java.util.UUID;

import javax.sql.DataSource;

import io.github.jsonguardrail.Approvals;
import io.github.jsonguardrail.ToolAction;
import io.github.jsonguardrail.ToolRule;
import io.github.jsonguardrail.autoconfigure.JsonGuardrailApprovalAutoConfiguration;
import io.github.jsonguardrail.autoconfigure.JsonGuardrailAutoConfiguration;

import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.boot.test.util.TestPropertyValues;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

import static org.assertj.core.api.Assertions.assertThat;

/** Runs the starter with approval, on a database in memory. */
public final class Approving {

	/** Has a rule's doubt hold a call. */
	public static final String ON_DOUBT = "guardrail.tools.approval.enabled=true";

	/** Has each call of the tool {@code refund} held. */
	public static final String REFUNDS = "guardrail.tools.approval.tools=refund";

	private Approving() {
	}

	/**
	 * Returns a runner whose contexts share one new database, as the JVMs of a cluster
	 * do.
	 */
	public static ApplicationContextRunner runner(String... properties) {
		DataSource database = newDatabase();
		return Starter.runner()
			.withConfiguration(AutoConfigurations.of(JsonGuardrailApprovalAutoConfiguration.class))
			.withBean(DataSource.class, () -> database)
			.withPropertyValues(properties);
	}

	/**
	 * Starts an application for the tests of a class to share. A service that is
	 * registered in it later is guarded like any other bean.
	 */
	public static AnnotationConfigApplicationContext start(ToolRule rule) {
		AnnotationConfigApplicationContext context = new AnnotationConfigApplicationContext();
		TestPropertyValues.of(ON_DOUBT, "guardrail.tools.max-attempts=1").applyTo(context);
		ConfigurationPropertySources.attach(context.getEnvironment());
		context.register(JsonGuardrailAutoConfiguration.class, JsonGuardrailApprovalAutoConfiguration.class);
		context.registerBean(DataSource.class, Approving::newDatabase);
		context.registerBean(ToolRule.class, () -> rule);
		context.refresh();
		return context;
	}

	private static DataSource newDatabase() {
		return new DriverManagerDataSource("jdbc:h2:mem:" + UUID.randomUUID() + ";DB_CLOSE_DELAY=-1");
	}

	/** Returns the action that is pending, and fails unless there is exactly one. */
	public static ToolAction onlyPending(ApplicationContext context) {
		List<ToolAction> pending = context.getBean(Approvals.class).pending();
		assertThat(pending).hasSize(1);
		return pending.get(0);
	}

	/** Approves the one pending action. */
	public static ToolAction approve(ApplicationContext context) {
		return context.getBean(Approvals.class).approve(onlyPending(context).id(), "kim");
	}

}
