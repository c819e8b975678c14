package io.github.jsonguardrail.internal.spring.approval;

import java.util.UUID;

import com.zaxxer.hikari.HikariDataSource;

import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

/**
 * The databases that approval is tested on. The Maven properties {@code postgresql.url}
 * and {@code mariadb.url} name throwaway servers, as {@code .ci/databases} starts them.
 * Without its property, a server's tests are skipped.
 */
public enum TestDatabase {

	H2, POSTGRESQL, MARIADB;

	/** Returns the URL of a new, empty schema. */
	public String newUrl() {
		String name = "test_" + UUID.randomUUID().toString().replace("-", "");
		return switch (this) {
			case H2 -> "jdbc:h2:mem:" + name + ";DB_CLOSE_DELAY=-1;LOCK_TIMEOUT=30000";
			case POSTGRESQL -> create("postgresql.url", name) + "&currentSchema=" + name;
			case MARIADB -> create("mariadb.url", name).replace("/?", "/" + name + "?");
		};
	}

	private static String create(String property, String schema) {
		String url = System.getProperty(property);
		assumeTrue(url != null, property + " is not set");
		new JdbcTemplate(new DriverManagerDataSource(url)).execute("CREATE SCHEMA " + schema);
		return url;
	}

	public static HikariDataSource pool(String url) {
		HikariDataSource pool = new HikariDataSource();
		pool.setJdbcUrl(url);
		pool.setMinimumIdle(0);
		return pool;
	}

}
