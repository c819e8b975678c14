package io.github.jsonguardrail.internal.spring;

import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;

import dev.langchain4j.exception.RateLimitException;
import dev.langchain4j.model.chat.request.ChatRequest;
import io.github.jsonguardrail.Checked;
import io.github.jsonguardrail.OutputRule;
import io.github.jsonguardrail.RuleContext;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import io.github.jsonguardrail.support.Streams;
import io.github.jsonguardrail.support.Types.City;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tag;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationRegistry;
import io.micrometer.observation.tck.TestObservationRegistry;
import io.micrometer.observation.tck.TestObservationRegistryAssert;
import org.junit.jupiter.api.Test;

import org.springframework.boot.test.context.runner.ApplicationContextRunner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.entry;
import static org.awaitility.Awaitility.await;

class ObservabilityTests {

	private static final String GOOD = "{\"name\":\"Oslo\"}";

	private static ApplicationContextRunner runner(ScriptedModel model) {
		return Starter.runner()
			.withPropertyValues(Starter.CITY, "guardrail.outputs.city.repair=true")
			.withBean(Cities.class, () -> Starter.builder(Cities.class, model).build());
	}

	@Test
	void metersCountAttemptsRepairsProblemsAndWastedTokens() {
		MeterRegistry meters = new SimpleMeterRegistry();
		runner(new ScriptedModel("No.", "{\"name\":[],\"secret\":1}", "{'name':'Oslo'}", "Sure: " + GOOD))
			.withBean(MeterRegistry.class, () -> meters)
			.run((context) -> {
				context.getBean(Cities.class).city("q");
				context.getBean(Cities.class).city("q");
				assertThat(meters.getMeters())
					.allSatisfy((meter) -> assertThat(meter.getId().getTags()).contains(Tag.of("output", "city"),
							Tag.of("service", Cities.class.getName()), Tag.of("method", "city")))
					.map((meter) -> meter.getId().getName() + " "
							+ Objects.toString(meter.getId().getTag("outcome"),
									Objects.toString(meter.getId().getTag("kind"), "-"))
							+ " " + (int) ((Counter) meter).count())
					.containsExactlyInAnyOrder("guardrail.attempts accepted 2", "guardrail.attempts rejected 2",
							"guardrail.repairs - 1", "guardrail.tokens.rejected - 30",
							"guardrail.property.problems no_json 1", "guardrail.property.problems wrong_type 1",
							"guardrail.property.problems unknown_property 1");
			});
	}

	@Test
	void problemsAndDoubtsAreCountedByTheirDeclaredPath() {
		MeterRegistry meters = new SimpleMeterRegistry();
		ScriptedModel model = new ScriptedModel("[{\"name\":[]},{\"name\":[],\"secret\":1}]", "[" + GOOD + "]",
				"[{\"name\":\"Rome\"}]");
		Starter.runner()
			.withPropertyValues(Starter.CITY, "guardrail.defaults.review.samples=2")
			.withBean(MeterRegistry.class, () -> meters)
			.withBean(RuleThatQuotes.class)
			.withBean(Reviewer.class, () -> Starter.builder(Reviewer.class, model).build())
			.run((context) -> context.getBean(Reviewer.class).cities("q"));
		assertThat(meters.getMeters()).filteredOn((meter) -> meter.getId().getTag("path") != null)
			.map((meter) -> String.join(" ", meter.getId().getName(), meter.getId().getTag("kind"),
					meter.getId().getTag("path"), "" + (int) ((Counter) meter).count()))
			.containsExactlyInAnyOrder("guardrail.property.problems wrong_type $[*].name 2",
					"guardrail.property.problems unknown_property $[*].* 1", "guardrail.doubts invalid_value $[*].* 1",
					"guardrail.doubts disagreement $[*].name 1");
		assertThat(meters.get("guardrail.attempts").tag("outcome", "accepted").counter().count()).isEqualTo(2);
	}

	@Test
	void eachCallIsOneObservationWithItsOutcome() {
		TestObservationRegistry observations = TestObservationRegistry.create();
		List<String> outcomes = new CopyOnWriteArrayList<>();
		observations.observationConfig().observationFilter((context) -> {
			outcomes.add(context.getLowCardinalityKeyValue("method").getValue() + " "
					+ context.getLowCardinalityKeyValue("outcome").getValue());
			return context;
		});
		ScriptedModel model = new ScriptedModel("No.", GOOD, "No.", "No.", "No.", "No.", "No.", "No.",
				new RateLimitException("no"), new CompletableFuture<>());
		runner(model).withBean(ObservationRegistry.class, () -> observations).run((context) -> {
			Cities cities = context.getBean(Cities.class);
			cities.city("q");
			catchThrowable(() -> cities.city("q"));
			catchThrowable(() -> Streams.outcome(cities.later("q")));
			await().until(() -> outcomes.size() == 3);
			catchThrowable(() -> cities.city("q"));
			CompletableFuture<City> pending = cities.later("q");
			await().until(() -> model.requests().size() == 10);
			pending.cancel(true);
			await().untilAsserted(() -> assertThat(outcomes).containsExactly("city success", "city invalid",
					"later invalid", "city error", "later cancelled"));
			TestObservationRegistryAssert.assertThat(observations)
				.hasNumberOfObservationsWithNameEqualTo("guardrail.call", 5)
				.doesNotHaveAnyRemainingCurrentObservation();
		});
	}

	@Test
	void modelCallsAreChildrenOfTheCallWhichIsAChildOfTheCaller() {
		TestObservationRegistry observations = TestObservationRegistry.create();
		List<String> ancestry = new CopyOnWriteArrayList<>();
		ScriptedModel model = new ScriptedModel("No.", GOOD) {
			@Override
			protected Object next(ChatRequest request) {
				Observation.Context current = observations.getCurrentObservation().getContext();
				ancestry.add(current.getParentObservation().getContextView().getName() + " > " + current.getName());
				return super.next(request);
			}
		};
		runner(model).withBean(ObservationRegistry.class, () -> observations)
			.run((context) -> Observation.createNotStarted("caller", observations)
				.observe(() -> context.getBean(Cities.class).city("q")));
		assertThat(ancestry).containsExactly("caller > guardrail.call", "caller > guardrail.call");
	}

	@Test
	void endpointIsThereOnlyWhereItIsExposed() {
		runner(new ScriptedModel("")).run((context) -> assertThat(context).doesNotHaveBean(GuardrailsEndpoint.class));
		runner(new ScriptedModel(""))
			.withPropertyValues("management.endpoints.web.exposure.include=*",
					"management.endpoint.guardrails.access=NONE")
			.run((context) -> assertThat(context).doesNotHaveBean(GuardrailsEndpoint.class));
	}

	@Test
	void endpointListsTypeSettingsAndMethods() {
		runner(new ScriptedModel("")).withPropertyValues("management.endpoints.web.exposure.include=guardrails")
			.run((context) -> {
				GuardrailsEndpoint.OutputDescriptor city = (GuardrailsEndpoint.OutputDescriptor) context
					.getBean(GuardrailsEndpoint.class)
					.guardrails()
					.get("outputs")
					.get("city");
				assertThat(city.type()).isEqualTo(City.class.getName());
				assertThat(city.settings()).contains(entry("repair", true), entry("max-attempts", 3),
						entry("on-truncation", "fail"));
				assertThat(city.methods()).containsExactly(Cities.class.getName() + ".city",
						Cities.class.getName() + ".later");
			});
	}

	static class RuleThatQuotes implements OutputRule<City> {

		@Override
		public void check(City city, RuleContext context) {
			context.doubt(city.name(), "Is it?");
		}

	}

	interface Reviewer {

		Checked<List<City>> cities(String text);

	}

	interface Cities {

		City city(String text);

		CompletableFuture<City> later(String text);

	}

}
