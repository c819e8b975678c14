package io.github.jsonguardrail.internal.spring.approval;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.Locale;
import java.util.Optional;

/**
 * The kind of database behind a connection.
 *
 * @param product its name, as its driver gives it
 * @param embedded whether it lives in memory, which is what Spring Boot calls embedded
 */
record Platform(String product, boolean embedded) {

	/** The scripts that create the tables, with a place for the platform. */
	static final String SCRIPTS = "io/github/jsonguardrail/schema-%s.sql";

	static Platform of(Connection connection) throws SQLException {
		DatabaseMetaData metadata = connection.getMetaData();
		return new Platform(metadata.getDatabaseProductName(), String.valueOf(metadata.getURL()).contains(":h2:mem"));
	}

	/** Returns where on the class path this platform's script is, if it has one. */
	Optional<String> script() {
		return switch (this.product) {
			case "H2", "PostgreSQL", "MySQL" -> Optional.of(SCRIPTS.formatted(this.product.toLowerCase(Locale.ROOT)));
			case "MariaDB" -> Optional.of(SCRIPTS.formatted("mysql"));
			default -> Optional.empty();
		};
	}

	/**
	 * Returns whether a commit may be lost with the process. H2 writes to its file up to
	 * half a second later, so a claimed action would be pending again after a crash.
	 */
	boolean writesLate() {
		return this.product.equals("H2") && !this.embedded;
	}

}
