package io.github.jsonguardrail.manual;

import java.io.IOException;
import java.math.BigDecimal;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.Stream;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import dev.langchain4j.model.chat.ChatModel;
import io.github.jsonguardrail.Checked;
import io.github.jsonguardrail.Evidence;
import io.github.jsonguardrail.ToolRule;
import io.github.jsonguardrail.autoconfigure.JsonGuardrailAttacher;
import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.EngineFilter;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
import org.junit.platform.launcher.listeners.TestExecutionSummary;

import org.springframework.beans.BeanUtils;
import org.springframework.boot.test.context.ConfigDataApplicationContextInitializer;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.test.util.ReflectionTestUtils;
import org.springframework.util.ClassUtils;

import static io.github.jsonguardrail.manual.RefundCalls.refund;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

/** Compiles the examples of the guide as one application, and runs each of them. */
class GuideTests {

	private static final String INVOICE = "{\"number\": \"A-1\", \"issued\": \"2031-05-02\", \"total\": 9.50}";

	private static final String MESSAGE = "2 of us on 3 April 2031, name of Berg";

	private static Page guide;

	private static URLClassLoader examples;

	@BeforeAll
	static void compile(@TempDir Path folder) throws IOException {
		guide = Page.of("docs/guide.md");
		Files.writeString(folder.resolve("application.yml"), guide.blocks("yaml").get(0));
		examples = new Page(guide.text()
				+ "```java\n@org.springframework.boot.autoconfigure.SpringBootApplication class Application { }\n```")
			.load(folder);
	}

	@AfterAll
	static void close() throws IOException {
		examples.close();
	}

	@Test
	void extractionRepromptsAndThrowsWhatTheGuideShows() {
		String bad = guide.all("A reply such as `(.*?)`").get(0);
		ScriptedModel model = new ScriptedModel(bad, "Here: " + INVOICE.replace("}", ",}"), bad);
		application(model, "Services").withInitializer(new ConfigDataApplicationContextInitializer()).run((context) -> {
			Object reader = context.getBean("invoiceReader");
			assertThat(call(reader, "extract", "text"))
				.hasToString("Invoice[number=A-1, issued=2031-05-02, total=9.50]");
			assertThat(model.texts(1).get(2)).contains(guide.blocks("text").get(0));
			assertThat(model.requests().get(1).temperature()).isEqualTo(0.7);
			assertThatThrownBy(() -> call(reader, "extract", "text"))
				.hasMessageStartingWith(guide.blocks("text").get(1));
		});
	}

	@ParameterizedTest
	@ValueSource(strings = { "refund", "**REFUND**", "{\"value\": \"REFUND\"}" })
	void constantIsReadAloneAndNeverFromASentence(String reply) {
		ScriptedModel model = new ScriptedModel("Not a refund", reply);
		assertThat(call(Starter.guard(type("Triage"), model), "classify", "My money, please")).hasToString("REFUND");
		assertThat(model.requests()).hasSize(2);
	}

	@Test
	void bookingIsRepromptedForAnotherDayAndForNone() {
		ScriptedModel model = new ScriptedModel(booking("Berg", "\"2031-04-04\""), booking("Berg", "null"),
				booking("Berg", "\"2031-04-03\""));
		application(model, "OpeningDays").run((context) -> {
			Object reader = context.getBean(JsonGuardrailAttacher.class)
				.attach(Starter.builder(type("BookingReader"), model).build());
			assertThat(call(reader, "read", MESSAGE)).hasToString("Booking[name=Berg, guests=2, day=2031-04-03]");
			assertThat(model.texts(2).get(2)).contains("give the day of the booking");
		});
	}

	@Test
	void deskBooksTheSureAnswerAndQueuesTheDoubtedOnes() {
		ScriptedModel model = new ScriptedModel(booking("Berg", "\"2031-04-03\""), booking("Berg", "\"2031-04-07\""),
				booking("Borg", "\"2031-04-03\""));
		Queue<Object> booked = new ArrayDeque<>();
		Queue<Checked<?>> toReview = new ArrayDeque<>();
		application(model, "OpeningDays").run((context) -> {
			Object desk = create("Desk", context.getBean(JsonGuardrailAttacher.class)
				.attach(Starter.builder(type("BookingReviewer"), model).build()), booked, toReview);
			List.of(MESSAGE, MESSAGE.replace("3 April", "7 April"), MESSAGE)
				.forEach((message) -> call(desk, "handle", message));
		});
		assertThat(booked).hasSize(1);
		assertThat(toReview).flatMap(Checked::doubts).map(Problem::path).containsExactly("$.day", "$.name");
	}

	@Test
	void storedReviewOpensAndItsCorrectionIsCheckedWithNoModelCall() {
		ScriptedModel model = new ScriptedModel(booking("Borg", "\"2031-04-03\""));
		Class<Object> reviewer = type("BookingReviewer");
		application(model).withBean("reviewer", reviewer, () -> Starter.builder(reviewer, model).build())
			.run((context) -> {
				Object reviews = create("Reviews", new ObjectMapper().registerModule(new JavaTimeModule()),
						context.getBean("bookingGuardrail"));
				Checked<?> doubted = (Checked<?>) call(context.getBean("reviewer"), "read", MESSAGE);
				Checked<?> opened = (Checked<?>) call(reviews, "open", call(reviews, "store", doubted));
				assertThat(opened.value()).isEqualTo(doubted.value());
				assertThat(opened.doubts()).isNotEmpty().isEqualTo(doubted.doubts());
				Checked<?> corrected = (Checked<?>) call(reviews, "correct",
						create("Booking", "Berg", 2, LocalDate.of(2031, 4, 3)), MESSAGE);
				assertThat(corrected.needsReview()).isFalse();
				assertThat(corrected.evidence()).map(Evidence::passage).containsExactly("Berg", "2", "3 April 2031");
				assertThat(model.requests()).hasSize(3);
			});
	}

	@Test
	void refundsTogetherStayWithinWhatWasPaid() {
		ScriptedModel model = new ScriptedModel(refund("A-17", "20"), refund("A-17", "15"), "Partly done.");
		application(model, "RefundChats", "Till")
			.withBean(ToolRule.class, () -> (ToolRule) create("NoMoreThanWasPaid", Map.of("A-17", new BigDecimal(30))))
			.run((context) -> call(context.getBean("refundChat"), "chat", "ann", "Refund 20 and 15 on A-17"));
		assertThat(RefundCalls.results(model)).satisfiesExactly((ran) -> assertThat(ran).isEqualTo("Refunded 20"),
				(tooMuch) -> assertThat(tooMuch).contains("only 10 is left to refund"));
	}

	@Test
	void refundRunsOnceOnTheCustomersOwnValuesAndAfterTheYes() {
		ScriptedModel model = new ScriptedModel("How much?", refund("A-17", "24.90"),
				"Refund 24.90 on A-17, or 30 on B-2?", refund("B-2", "24.90"), refund("A-17", "30"),
				"Refund 24.90 on A-17?", refund("A-17", "24.90"), refund("A-17", "24.90"), "Done.");
		application(model, "RefundChats", "Till", "RefundNeedsAYes")
			.run((context) -> List.of("It is order A-17", "24.90, please", "Yes", "Yes")
				.forEach((message) -> call(context.getBean("refundChat"), "chat", "ann", message)));
		assertThat(RefundCalls.results(model)).satisfiesExactly(
				(early) -> assertThat(early).contains("ask for a plain yes"),
				(invented) -> assertThat(invented).contains("$.order"),
				(invented) -> assertThat(invented).contains("$.amount"),
				(ran) -> assertThat(ran).isEqualTo("Refunded 24.90"),
				(second) -> assertThat(second).contains("ask for a plain yes"));
	}

	@Test
	void pageShowsPreviewsAndIsClearedForAnotherAttempt() {
		List<String> shown = new CopyOnWriteArrayList<>();
		Consumer<Object> show = (invoice) -> shown.add(invoice.toString());
		Runnable clear = () -> shown.add("cleared");
		Object streamer = Starter.guard(type("InvoiceStreamer"),
				new ScriptedModel(INVOICE.replace("9.50", "-1"), INVOICE));
		assertThat((CompletableFuture<?>) call(create("InvoicePage", show, clear), "fill", streamer, "text"))
			.succeedsWithin(Duration.ofSeconds(30))
			.hasToString("Invoice[number=A-1, issued=2031-05-02, total=9.50]");
		assertThat(shown).containsSubsequence("Invoice[number=A-1, issued=2031-05-02, total=-1]", "cleared");
	}

	@Test
	void tenantsSchemaIsCheckedAgainstTheText() {
		Object tenant = call(type("Tenant"), "of",
				"{\"type\": \"object\", \"properties\": {\"name\": {\"type\": \"string\", \"x-verbatim\": true}}}");
		Checked<?> answer = (Checked<?>) call(tenant, "extract",
				new ScriptedModel("{\"name\": \"Borg\"}", "{\"name\": \"Berg\"}"), MESSAGE);
		assertThat(answer.value()).hasToString("{\"name\":\"Berg\"}");
	}

	@Test
	void exampleOfATestPasses() {
		SummaryGeneratingListener listener = new SummaryGeneratingListener();
		ClassLoader usual = ClassUtils.overrideThreadContextClassLoader(examples);
		try {
			LauncherFactory.create()
				.execute(LauncherDiscoveryRequestBuilder.request()
					.selectors(DiscoverySelectors.selectClass(type("InvoiceReaderTests")))
					.filters(EngineFilter.includeEngines("junit-jupiter"))
					.build(), listener);
		}
		finally {
			ClassUtils.overrideThreadContextClassLoader(usual);
		}
		assertThat(listener.getSummary().getFailures()).map(TestExecutionSummary.Failure::getException).isEmpty();
		assertThat(listener.getSummary().getTestsSucceededCount()).isEqualTo(1);
	}

	private static String booking(String name, String day) {
		return "{\"name\": \"%s\", \"guests\": 2, \"day\": %s}".formatted(name, day);
	}

	private static ApplicationContextRunner application(ScriptedModel model, String... beans) {
		return Starter.runner()
			.withClassLoader(examples)
			.withUserConfiguration(Stream.of(beans).map(GuideTests::type).toArray(Class<?>[]::new))
			.withBean(ChatModel.class, () -> model);
	}

	@SuppressWarnings("unchecked") // The tests call the examples only by reflection.
	private static Class<Object> type(String name) {
		return (Class<Object>) ClassUtils.resolveClassName("com.acme." + name, examples);
	}

	private static Object create(String name, Object... arguments) {
		return BeanUtils.instantiateClass(type(name).getDeclaredConstructors()[0], arguments);
	}

	private static Object call(Object target, String method, Object... arguments) {
		return (target instanceof Class<?> type) ? ReflectionTestUtils.invokeMethod(type, method, arguments)
				: ReflectionTestUtils.invokeMethod(target, method, arguments);
	}

}
