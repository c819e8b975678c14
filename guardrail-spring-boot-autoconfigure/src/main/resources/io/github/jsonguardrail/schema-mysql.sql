-- The tables for held tool calls on MySQL and MariaDB, version 1. Running this again changes nothing.
-- Times are milliseconds since 1970. pending_key is null once an action is no longer pending.
-- The state OVERDUE is that of an expired action whose event has not been published yet.

CREATE TABLE IF NOT EXISTS guardrail_action (
	primary_id BIGINT NOT NULL AUTO_INCREMENT,
	action_id VARCHAR(36) NOT NULL,
	pending_key VARCHAR(64),
	state VARCHAR(16) NOT NULL,
	held_at BIGINT NOT NULL,
	service LONGTEXT NOT NULL,
	service_type LONGTEXT NOT NULL,
	tool LONGTEXT NOT NULL,
	parameters LONGTEXT NOT NULL,
	arguments LONGTEXT NOT NULL,
	reason LONGTEXT NOT NULL,
	memory_id_type LONGTEXT NOT NULL,
	memory_id LONGTEXT NOT NULL,
	fingerprint VARCHAR(64) NOT NULL,
	decided_by LONGTEXT,
	decided_at BIGINT,
	result LONGTEXT,
	CONSTRAINT guardrail_action_pk PRIMARY KEY (primary_id),
	CONSTRAINT guardrail_action_id UNIQUE (action_id),
	CONSTRAINT guardrail_action_pending UNIQUE (pending_key),
	INDEX guardrail_action_by_state (state, held_at, primary_id),
	INDEX guardrail_action_by_fingerprint (fingerprint)
) ENGINE=InnoDB ROW_FORMAT=DYNAMIC CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;

CREATE TABLE IF NOT EXISTS guardrail_schema (
	version INTEGER NOT NULL,
	CONSTRAINT guardrail_schema_pk PRIMARY KEY (version)
) ENGINE=InnoDB;

INSERT INTO guardrail_schema (version) SELECT 1 FROM DUAL WHERE NOT EXISTS (SELECT * FROM guardrail_schema);
