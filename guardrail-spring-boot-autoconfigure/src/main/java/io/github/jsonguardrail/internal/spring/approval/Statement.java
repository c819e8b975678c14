package io.github.jsonguardrail.internal.spring.approval;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Arrays;
import java.util.List;

import org.jspecify.annotations.Nullable;

import org.springframework.jdbc.core.PreparedStatementCreator;
import org.springframework.jdbc.core.SqlProvider;

/**
 * SQL with its values. It sets them itself, since Spring's own setters write each value
 * to the trace log.
 */
final class Statement implements PreparedStatementCreator, SqlProvider {

	private final String sql;

	private final List<@Nullable Object> values;

	/**
	 * Creates a statement.
	 * @param values a number, a text or null for each question mark. Null is a text.
	 */
	Statement(String sql, @Nullable Object... values) {
		this.sql = sql;
		this.values = Arrays.asList(values);
	}

	@Override
	public PreparedStatement createPreparedStatement(Connection connection) throws SQLException {
		PreparedStatement statement = connection.prepareStatement(this.sql);
		int index = 1;
		for (Object value : this.values) {
			if (value == null) {
				statement.setNull(index++, Types.VARCHAR);
			}
			else if (value instanceof Number number) {
				statement.setLong(index++, number.longValue());
			}
			else {
				statement.setString(index++, StoredText.encode(value.toString()));
			}
		}
		return statement;
	}

	@Override
	public String getSql() {
		return this.sql;
	}

}
