package io.github.jsonguardrail.internal.spring.approval;

import java.sql.Connection;
import java.util.List;

import io.github.jsonguardrail.internal.spring.ApprovalSettings.SchemaInitialization;
import io.github.jsonguardrail.internal.spring.InvalidDeclarationException;

import org.springframework.core.io.ClassPathResource;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.BadSqlGrammarException;
import org.springframework.jdbc.core.ConnectionCallback;
import org.springframework.jdbc.datasource.init.ResourceDatabasePopulator;

/**
 * Creates the tables where the settings ask for that, and checks that they have the
 * version which this code reads and writes.
 */
record ActionSchema(Database database, Platform platform) {

	static final String SOURCE = "guardrail.tools.approval";

	private static final int VERSION = 1;

	/** Another JVM can get in the way once for each statement of a script. */
	private static final int CREATE_ATTEMPTS = 6;

	/**
	 * Makes the tables ready for use.
	 * @throws InvalidDeclarationException if they are missing, or of another version
	 */
	void prepare(SchemaInitialization initialization) {
		boolean creates = initialization == SchemaInitialization.ALWAYS
				|| (initialization == SchemaInitialization.EMBEDDED && this.platform.embedded());
		if (creates && version() == 0) {
			create();
		}
		int version = version();
		if (version == 0) {
			throw new InvalidDeclarationException(SOURCE,
					"the database has no tables for held tool calls, or its user may not read them",
					"Add classpath:%s to your migrations, or set %s.initialize-schema to always.".formatted(script(),
							SOURCE));
		}
		if (version != VERSION) {
			throw new InvalidDeclarationException(SOURCE,
					"the table guardrail_schema has version %d, and this release of the starter needs version %d"
						.formatted(version, VERSION),
					"Use the release that the tables were made for.");
		}
	}

	/** Returns the version of the tables, or 0 where there are none. */
	private int version() {
		try {
			List<Integer> versions = this.database
				.transact((jdbc) -> jdbc.queryForList("SELECT version FROM guardrail_schema", Integer.class));
			return versions.stream().max(Integer::compare).orElse(0);
		}
		catch (BadSqlGrammarException ex) {
			return 0;
		}
	}

	private void create() {
		ResourceDatabasePopulator script = new ResourceDatabasePopulator(
				new ClassPathResource(script(), ActionSchema.class.getClassLoader()));
		ConnectionCallback<Boolean> run = (Connection connection) -> {
			script.populate(connection);
			return true;
		};
		for (int attempt = 1;; attempt++) {
			try {
				this.database.transact((jdbc) -> Boolean.TRUE.equals(jdbc.execute(run)));
				return;
			}
			catch (DataAccessException ex) {
				// IF NOT EXISTS fails where another JVM creates the same thing just then.
				if (attempt == CREATE_ATTEMPTS) {
					throw new InvalidDeclarationException(SOURCE,
							"the tables for held tool calls cannot be created: " + ex.getMostSpecificCause(),
							"Let the database's user create tables, or add classpath:%s to your migrations."
								.formatted(script()),
							ex);
				}
			}
		}
	}

	private String script() {
		return this.platform.script()
			.orElseThrow(() -> new InvalidDeclarationException(SOURCE,
					"there is no schema for held tool calls on " + this.platform.product(),
					"Define a DataSource bean named %s for H2, PostgreSQL, MySQL or MariaDB."
						.formatted(ActionTable.DATA_SOURCE)));
	}

}
