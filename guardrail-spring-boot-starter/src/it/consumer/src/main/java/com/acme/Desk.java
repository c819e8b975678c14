package com.acme;

import io.github.jsonguardrail.JsonGuardrail;
import io.github.jsonguardrail.TypedStream;

/**
 * A service whose outputs are declared by annotations.
 */
interface Desk {

	Mood mood(String text);

	Room room(String text);

	TypedStream<Room> watch(String text);

	Guest guest(String text);

	@JsonGuardrail
	enum Mood {

		GLAD, CROSS

	}

	@JsonGuardrail
	record Room(String name, int beds) {
	}

	@JsonGuardrail
	record Guest(String name) {
	}

	/**
	 * No service returns this, so only a scan finds it.
	 */
	@JsonGuardrail
	record Bill(int total) {
	}

}
