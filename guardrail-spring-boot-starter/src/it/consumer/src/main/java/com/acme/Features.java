package com.acme;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;

import com.acme.Desk.Bill;
import com.acme.Desk.Guest;
import com.acme.Desk.Mood;
import com.acme.Desk.Room;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;

import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.context.ApplicationContext;
import org.springframework.stereotype.Component;
import org.springframework.util.Assert;

/**
 * What must work alike in each flavour, with and without generated code. In the full
 * flavour the planner is an {@code @AiService}, which Spring must find by its type before
 * anything has created it.
 */
@Component
record Features(Flavour.Planner planner, Desk desk, Script model, @Qualifier("strongerModel") Script stronger,
		JsonExtractorOutputGuardrail<Bill> byType,
		@Qualifier("guestGuardrail") JsonExtractorOutputGuardrail<?> byName) {

	static final String[] RUN_TIME_PROPERTIES = { "--guardrail.outputs.mood.max-attempts=2",
			"--guardrail.outputs.mood.retry.model=strongerModel",
			"--guardrail.outputs.late.type=java.util.List<com.acme.Desk.Bill>" };

	void verify(ApplicationContext context) throws Exception {
		this.model.answer("Hard to say.");
		this.stronger.answer("Cross.");
		expect(Mood.CROSS, this.desk.mood("Hm!"));

		this.model.answer("{\"name\": \"\", \"beds\": 0}", "{\"name\": \"Attic\", \"beds\": 1}");
		expect(new Room("Attic", 1), this.desk.room("Where?"));
		expect(true, this.model.lastMessage().matches("(?s).*first rule.*second rule.*"));

		List<Room> previews = new CopyOnWriteArrayList<>();
		this.model.answer("{\"name\": \"Loft\", \"beds\": 0}", "{\"name\": \"Loft\", \"beds\": 3}");
		expect(new Room("Loft", 3),
				this.desk.watch("Where?").onPreview(previews::add).start().get(1, TimeUnit.MINUTES));
		expect(new Room("Loft", 0), previews.get(0));

		expect(context.getBean("lenient"), this.byName);
		this.model.answer("{name: '?'}", "{name: 'Ada'}", "{name: '?'}", "{name: 'Bo'}");
		expect(new Guest("Ada"), this.desk.guest("Who?"));
		expect(new Guest("Bo"), this.byName.chat(this.model, "Who?"));

		this.model.answer("{\"name\": \"Di\"}");
		expect(new Guest("Di"), this.desk.guest("Di has arrived."));
		expect(true, this.model.lastRequest().contains("Cy has arrived."));

		this.model.answer("carry {\"bag\": {\"tag\": \"X-1\", \"kilos\": 9}}",
				"carry {\"bag\": {\"tag\": \"B-7\", \"kilos\": 9}}", "Glad");
		expect(Mood.GLAD, this.desk.mood("Please carry bag B-7."));
		expect(List.of(new Porter.Bag("B-7", 9)), context.getBean(Porter.class).carried);

		this.model.answer("{\"total\": 7}", "[{\"total\": 8}]");
		expect(new Bill(7), this.byType.chat(this.model, "How much?"));
		expect(List.of(new Bill(8)),
				context.getBean("lateGuardrail", JsonExtractorOutputGuardrail.class).chat(this.model, "How much?"));

		this.model.answer("{\"kilos\": 0}", "{\"kilos\": 1.10}");
		Object parcel = context.getBean("parcelGuardrail", JsonExtractorOutputGuardrail.class)
			.chat(this.model, "How heavy?");
		expect("{\"kilos\":1.10}", parcel.toString());
	}

	private static void expect(Object expected, Object actual) {
		Assert.state(expected.equals(actual), () -> "Expected " + expected + ", but got " + actual);
	}

}
