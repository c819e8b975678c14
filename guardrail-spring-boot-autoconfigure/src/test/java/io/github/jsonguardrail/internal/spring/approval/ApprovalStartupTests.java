package io.github.jsonguardrail.internal.spring.approval;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

import javax.sql.DataSource;

import com.zaxxer.hikari.HikariDataSource;
import io.github.jsonguardrail.Approvals;
import io.github.jsonguardrail.autoconfigure.JsonGuardrailApprovalAutoConfiguration;
import io.github.jsonguardrail.support.Starter;
import io.micrometer.core.instrument.MeterRegistry;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

import org.springframework.aot.hint.RuntimeHints;
import org.springframework.aot.hint.predicate.RuntimeHintsPredicates;
import org.springframework.boot.LazyInitializationBeanFactoryPostProcessor;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.autoconfigure.jdbc.DataSourceAutoConfiguration;
import org.springframework.boot.autoconfigure.sql.init.SqlInitializationAutoConfiguration;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

import static org.assertj.core.api.Assertions.assertThat;

/** When there is an {@link Approvals} bean, and how it gets its tables. */
class ApprovalStartupTests {

	private static final String INITIALIZE = "guardrail.tools.approval.initialize-schema=";

	private static final String SCRIPT = "io/github/jsonguardrail/schema-h2.sql";

	private final ApplicationContextRunner off = Starter.runner()
		.withConfiguration(AutoConfigurations.of(JsonGuardrailApprovalAutoConfiguration.class));

	private final ApplicationContextRunner on = this.off.withPropertyValues("guardrail.tools.approval.enabled=yes");

	@TempDir
	private Path folder;

	@Test
	void withoutApprovalNothingOfJdbcIsNeeded() {
		this.off.withClassLoader(new FilteredClassLoader("org.springframework.jdbc", "org.springframework.transaction"))
			.run((context) -> assertThat(context).hasNotFailed().doesNotHaveBean(Approvals.class));
	}

	@Test
	void withoutApprovalTheDatabaseIsLeftAlone() {
		this.off.withBean(DataSource.class, () -> new DriverManagerDataSource("jdbc:none"))
			.run((context) -> assertThat(context).hasNotFailed().doesNotHaveBean(Approvals.class));
	}

	@Test
	void withoutSpringJdbcStartUpFails() {
		assertFails(this.on.withClassLoader(new FilteredClassLoader("org.springframework.jdbc")),
				"spring-jdbc is not on the class path", "Add spring-boot-starter-jdbc");
	}

	@Test
	void withoutADataSourceStartUpFailsEvenIfItIsLazy() {
		assertFails(
				this.on.withClassLoader(new FilteredClassLoader(MeterRegistry.class))
					.withInitializer((context) -> context
						.addBeanFactoryPostProcessor(new LazyInitializationBeanFactoryPostProcessor())),
				"no DataSource bean", "spring.datasource.url");
	}

	@Test
	void ofSeveralDataSourcesTheNamedOneIsUsed() {
		ApplicationContextRunner two = this.on.withBean("one", DataSource.class, ApprovalStartupTests::inMemory)
			.withBean("two", DataSource.class, ApprovalStartupTests::inMemory);
		assertFails(two, "or several", "name it guardrailDataSource");
		assertStarts(this.on
			.withBean("main", DataSource.class, () -> new DriverManagerDataSource("jdbc:none"),
					(bean) -> bean.setPrimary(true))
			.withBean("guardrailDataSource", DataSource.class, ApprovalStartupTests::inMemory));
	}

	@Test
	void embeddedDatabaseGetsItsTablesUnlessThatIsSwitchedOff() {
		ApplicationContextRunner boot = this.on
			.withConfiguration(AutoConfigurations.of(DataSourceAutoConfiguration.class));
		assertStarts(boot);
		assertFails(boot.withPropertyValues(INITIALIZE + "never"), "no tables", "classpath:" + SCRIPT);
	}

	@ParameterizedTest
	@EnumSource
	void otherDatabaseGetsItsTablesOnlyOnRequest(TestDatabase database) {
		ApplicationContextRunner runner = at((database == TestDatabase.H2) ? file() : database.newUrl());
		assertFails(runner, "no tables", "initialize-schema to always");
		assertStarts(runner.withPropertyValues(INITIALIZE + "always"));
		assertStarts(runner);
	}

	@Test
	void applicationsOwnMigrationsRunFirst() {
		assertStarts(at(TestDatabase.H2.newUrl())
			.withConfiguration(AutoConfigurations.of(SqlInitializationAutoConfiguration.class))
			.withPropertyValues(INITIALIZE + "never", "spring.sql.init.schema-locations=classpath:" + SCRIPT));
	}

	@Test
	void tablesOfAnotherVersionStopTheStartUp() {
		String url = TestDatabase.H2.newUrl();
		assertStarts(at(url));
		new JdbcTemplate(new DriverManagerDataSource(url)).update("UPDATE guardrail_schema SET version = 2");
		assertFails(at(url), "has version 2", "needs version 1");
	}

	@Test
	void fileThatCannotBeFlushedStopsTheStartUp() {
		assertStarts(at(file()).withPropertyValues(INITIALIZE + "always"));
		new JdbcTemplate(new DriverManagerDataSource(file()))
			.execute("CREATE USER clerk PASSWORD 'x'; GRANT ALL ON SCHEMA PUBLIC TO clerk");
		assertFails(at(file() + ";USER=clerk;PASSWORD=x"), "CHECKPOINT", "admin rights");
	}

	@ParameterizedTest
	@EnumSource
	void applicationsMayCreateTheTablesAtOnce(TestDatabase database) throws Exception {
		String url = database.newUrl();
		CyclicBarrier together = new CyclicBarrier(3);
		Callable<Void> start = () -> {
			assertStarts(this.on.withPropertyValues(INITIALIZE + "always").withBean(DataSource.class, () -> {
				HikariDataSource pool = TestDatabase.pool(url);
				new JdbcTemplate(pool).execute("SELECT 1");
				await(together);
				return pool;
			}));
			return null;
		};
		ExecutorService threads = Executors.newCachedThreadPool();
		for (Future<Void> started : threads.invokeAll(List.of(start, start, start))) {
			started.get();
		}
		threads.shutdown();
	}

	@Test
	void nativeImageHasTheScripts() {
		RuntimeHints hints = new RuntimeHints();
		new ApprovalHints().registerHints(hints, null);
		assertThat(RuntimeHintsPredicates.resource().forResource(SCRIPT)).accepts(hints);
	}

	private static void await(CyclicBarrier barrier) {
		try {
			barrier.await();
		}
		catch (Exception ex) {
			throw new IllegalStateException(ex);
		}
	}

	private String file() {
		return "jdbc:h2:file:" + this.folder.resolve("bank");
	}

	private static DataSource inMemory() {
		return new DriverManagerDataSource(TestDatabase.H2.newUrl());
	}

	private ApplicationContextRunner at(String url) {
		return this.on.withBean(DataSource.class, () -> TestDatabase.pool(url));
	}

	private static void assertStarts(ApplicationContextRunner runner) {
		runner.run((context) -> assertThat(context.getBean(Approvals.class).pending()).isEmpty());
	}

	private static void assertFails(ApplicationContextRunner runner, String... words) {
		runner.run((context) -> assertThat(context).getFailure().hasMessageContainingAll(words));
	}

}
