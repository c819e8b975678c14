package io.github.jsonguardrail.internal.spring.approval;

import java.sql.SQLException;
import java.util.Objects;
import java.util.function.Function;

import javax.sql.DataSource;

import org.jspecify.annotations.Nullable;

import org.springframework.dao.DataAccessException;
import org.springframework.dao.DataAccessResourceFailureException;
import org.springframework.jdbc.UncategorizedSQLException;
import org.springframework.jdbc.core.JdbcOperations;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.DelegatingDataSource;
import org.springframework.jdbc.datasource.TransactionAwareDataSourceProxy;
import org.springframework.jdbc.support.SQLStateSQLExceptionTranslator;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.TransactionException;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Runs statements on the application's {@link DataSource}, each piece of work on its own
 * connection and in its own transaction, whatever transaction the caller is in.
 */
final class Database {

	private final JdbcTemplate jdbc;

	private final TransactionTemplate transactions;

	Database(DataSource dataSource) {
		// Spring binds a thread's connection to the DataSource object. With the
		// application's own object we would be handed the connection of a caller's JPA
		// transaction, and commit the caller's work.
		DataSource own = new DelegatingDataSource((dataSource instanceof TransactionAwareDataSourceProxy proxy)
				? Objects.requireNonNull(proxy.getTargetDataSource()) : dataSource);
		this.jdbc = new JdbcTemplate(own);
		this.jdbc.setExceptionTranslator(Database::translate);
		this.transactions = new TransactionTemplate(new DataSourceTransactionManager(own));
		this.transactions.setPropagationBehavior(TransactionDefinition.PROPAGATION_REQUIRES_NEW);
		// At a higher level, the loser of a race for a row would get an error.
		this.transactions.setIsolationLevel(TransactionDefinition.ISOLATION_READ_COMMITTED);
	}

	/**
	 * Does some work and commits it.
	 * @throws DataAccessException if the database fails
	 */
	<T> T transact(Function<JdbcOperations, T> work) {
		try {
			return Objects.requireNonNull(this.transactions.execute((status) -> work.apply(this.jdbc)));
		}
		catch (TransactionException ex) {
			throw new DataAccessResourceFailureException("The database of held tool calls is not available", ex);
		}
	}

	/**
	 * Translates a driver's exception without its message or its cause. PostgreSQL and H2
	 * quote the values of a failed statement there, and those are a tool's arguments.
	 */
	private static DataAccessException translate(String task, @Nullable String sql, SQLException failure) {
		SQLException bare = new SQLException(
				"%s with SQL state %s and error code %d. Its message is left out, since it may quote a tool's arguments."
					.formatted(failure.getClass().getName(), failure.getSQLState(), failure.getErrorCode()),
				failure.getSQLState(), failure.getErrorCode());
		return Objects.requireNonNullElseGet(new SQLStateSQLExceptionTranslator().translate(task, sql, bare),
				() -> new UncategorizedSQLException(task, sql, bare));
	}

}
