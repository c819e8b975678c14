package io.github.jsonguardrail.internal.spring.approval;

import java.sql.Connection;
import java.sql.SQLException;

import javax.sql.DataSource;

import io.github.jsonguardrail.ToolAction.State;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import org.junit.jupiter.api.Test;

import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.ConnectionHandle;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.jdbc.datasource.SimpleConnectionHandle;
import org.springframework.jdbc.datasource.TransactionAwareDataSourceProxy;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.orm.jpa.DefaultJpaDialect;
import org.springframework.orm.jpa.JpaTransactionManager;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.mockito.BDDMockito.given;
import static org.mockito.Mockito.RETURNS_MOCKS;
import static org.mockito.Mockito.mock;

/** Holding a call neither joins the caller's transaction nor commits it. */
class CallersTransactionTests {

	private final DataSource dataSource = new DriverManagerDataSource(TestDatabase.H2.newUrl());

	@Test
	void withADataSourceThatHandsOutTheTransactionsConnection() {
		DataSource aware = new TransactionAwareDataSourceProxy(this.dataSource);
		assertHoldIsApart(aware, new JdbcTransactionManager(aware));
	}

	/** Like Hibernate's, the dialect shares its connection with JDBC code. */
	@Test
	void withJpasTransactionManager() throws SQLException {
		EntityManager entityManager = mock(EntityManager.class, RETURNS_MOCKS);
		EntityManagerFactory factory = mock(EntityManagerFactory.class);
		given(factory.createEntityManager()).willReturn(entityManager);
		try (Connection connection = this.dataSource.getConnection()) {
			connection.setAutoCommit(false);
			JpaTransactionManager manager = new JpaTransactionManager(factory);
			manager.setDataSource(this.dataSource);
			manager.setJpaDialect(new DefaultJpaDialect() {
				@Override
				public ConnectionHandle getJdbcConnection(EntityManager entityManager, boolean readOnly) {
					return new SimpleConnectionHandle(connection);
				}
			});
			assertHoldIsApart(this.dataSource, manager);
		}
	}

	private static void assertHoldIsApart(DataSource dataSource, PlatformTransactionManager manager) {
		try (Bank bank = new Bank(dataSource)) {
			JdbcTemplate jdbc = bank.jdbc();
			jdbc.execute("CREATE TABLE note (text VARCHAR)");
			String id = new TransactionTemplate(manager).execute((status) -> {
				status.setRollbackOnly();
				jdbc.update("INSERT INTO note VALUES ('uncommitted')");
				String held = bank.hold("Ann");
				assertThat(jdbc.queryForList("SELECT * FROM note")).as("the caller's work, inside").hasSize(1);
				assertThatIllegalStateException().isThrownBy(() -> bank.approvals().approve(held, "bea"))
					.withMessageContaining("inside a transaction");
				return held;
			});
			assertThat(jdbc.queryForList("SELECT * FROM note")).as("the caller's work, afterwards").isEmpty();
			assertThat(bank.find(id).state()).isEqualTo(State.PENDING);
		}
	}

}
