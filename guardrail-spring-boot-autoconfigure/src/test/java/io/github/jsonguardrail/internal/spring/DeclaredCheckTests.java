package io.github.jsonguardrail.internal.spring;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.langchain4j.guardrail.OutputGuardrailException;
import dev.langchain4j.internal.JsonParsingUtils;
import dev.langchain4j.service.UserMessage;
import io.github.jsonguardrail.Checked;
import io.github.jsonguardrail.Evidence;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.OutputRule;
import io.github.jsonguardrail.RuleContext;
import io.github.jsonguardrail.Source;
import io.github.jsonguardrail.Verbatim;
import io.github.jsonguardrail.autoconfigure.JsonGuardrailAutoConfiguration;
import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.support.OwnGuardrail;
import io.github.jsonguardrail.support.Replies;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import jakarta.validation.constraints.Min;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

import org.springframework.aot.generate.ClassNameGenerator;
import org.springframework.aot.generate.DefaultGenerationContext;
import org.springframework.aot.generate.InMemoryGeneratedFiles;
import org.springframework.aot.hint.predicate.RuntimeHintsPredicates;
import org.springframework.beans.factory.InitializingBean;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.aot.ApplicationContextAotGenerator;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.javapoet.ClassName;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.catchThrowable;

/**
 * A check that an application declares runs, wherever the value and the service come
 * from.
 */
class DeclaredCheckTests {

	private static final String TEXT = "Order A-17 is late";

	private static final String INVENTED = Replies.json("{`order`:`Z-99`,`count`:1}");

	private static final String TRUE = Replies.json("{`order`:`A-17`,`count`:1}");

	private static final Claim CLAIM = new Claim("A-17", 1);

	private static final String OUTPUT = "guardrail.outputs.claim.type=" + Claim.class.getName();

	private static <S> ApplicationContextRunner serving(Class<S> service, Object... replies) {
		return Starter.runner().withBean(service, () -> Starter.builder(service, new ScriptedModel(replies)).build());
	}

	private static List<String> rejectedPaths(ThrowingCallable call) {
		return Starter.invalidReply(catchThrowable(call)).problems().stream().map(Problem::path).toList();
	}

	@Test
	void verbatimInATypeDeclaresItsOutput() {
		serving(Claims.class, INVENTED, TRUE).run((context) -> {
			assertThat(context).hasBean("claimGuardrail");
			assertThat(context.getBean(Claims.class).read(TEXT)).isEqualTo(CLAIM);
		});
	}

	@Test
	void impliedOutputTakesSettingsAndCanBeDetached() {
		serving(Claims.class, INVENTED, TRUE).withPropertyValues("guardrail.outputs.claim.max-attempts=1")
			.run((context) -> assertThat(rejectedPaths(() -> context.getBean(Claims.class).read(TEXT)))
				.containsExactly("$.order"));
		serving(Claims.class, INVENTED).withPropertyValues(OUTPUT, "guardrail.outputs.claim.attach=false")
			.run((context) -> assertThat(context.getBean(Claims.class).read(TEXT).order()).isEqualTo("Z-99"));
	}

	@Test
	void verbatimAtAnyDepthOrOnTheMethodAndSourceDeclareOutputs() {
		assertThat(rejectedPaths(
				() -> Starter.guard(Implying.class, new ScriptedModel("[{\"claims\":[" + INVENTED + "]}]"))
					.files(TEXT)))
			.containsExactly("$[0].claims[0].order");
		assertThat(rejectedPaths(() -> Starter.guard(Implying.class, new ScriptedModel("[\"Z-99\"]")).orders(TEXT)))
			.containsExactly("$[0]");
		assertThat(rejectedPaths(() -> Starter.guard(Implying.class, new ScriptedModel("{\"n\":3.7}")).line(TEXT)))
			.containsExactly("$.n");
	}

	@Test
	void twoTypesOfOneNameAreTwoOutputs() {
		assertThat(rejectedPaths(
				() -> Starter.guard(Other.Claims.class, new ScriptedModel("{\"id\":\"Z-99\"}"), OUTPUT).read(TEXT)))
			.containsExactly("$.id");
	}

	@Test
	void repositoryThatReturnsSuchATypeIsLeftAlone() {
		Starter.runner()
			.withBean(Repository.class, () -> (id) -> null)
			.run((context) -> assertThat(context).hasNotFailed().doesNotHaveBean(JsonExtractorOutputGuardrail.class));
	}

	@Test
	void verbatimOnATextMethodStopsTheStartUp() {
		serving(Texts.class, "").run((context) -> assertThat(context).getFailure()
			.rootCause()
			.hasMessageContainingAll("Texts.order", "Return a record"));
	}

	@Test
	void validateWithoutAnInputNamesCheckReply() {
		assertThatIllegalStateException().isThrownBy(() -> Replies.read(Claim.class, TRUE))
			.withMessageContaining("checkReply");
	}

	@Test
	void checkReplyGivesEvidenceAndDoubtsAndThrowsForAllElse() {
		JsonExtractorOutputGuardrail<Claim> guardrail = JsonExtractorOutputGuardrail.builder(Claim.class)
			.rule(DeclaredCheckTests::atMostNine)
			.build();
		Checked<Claim> checked = guardrail.checkReply("Here it is: " + TRUE, TEXT);
		assertThat(checked.value()).isEqualTo(CLAIM);
		assertThat(checked.needsReview()).isFalse();
		assertThat(checked.evidence()).containsExactly(new Evidence("$.order", TEXT, 6, 10));
		assertThat(guardrail.checkReply(INVENTED, TEXT).doubts()).extracting(Problem::path).containsExactly("$.order");
		assertThat(guardrail.checkReply(TRUE, "").needsReview()).isTrue();
		assertThat(rejectedPaths(() -> guardrail.checkReply("", TEXT))).containsExactly("$");
		assertThat(rejectedPaths(() -> guardrail.checkReply(TRUE.replace(":1", ":0"), TEXT)))
			.containsExactly("$.count");
		assertThat(rejectedPaths(() -> guardrail.checkReply(TRUE.replace(":1", ":10"), TEXT)))
			.containsExactly("$.count");
	}

	private static void atMostNine(Claim claim, RuleContext context) {
		if (claim.count() > 9) {
			context.reject("count", "too many");
		}
	}

	@Test
	void ruleReachesAnyDepthAndDeclaresTheOutput() {
		serving(Baskets.class, Replies.json("{`first`:{`n`:13},`by_shop`:{`a`:[{`n`:1},{`n`:13}]}}"))
			.withBean(NotThirteen.class)
			.run((context) -> assertThat(rejectedPaths(() -> context.getBean(Baskets.class).read(TEXT)))
				.containsExactly("$.first.n", "$.by_shop.a[1].n"));
	}

	static Stream<Arguments> givenValues() {
		return Stream.of(Arguments.of(new Claim("Z-99", 1), "$.order"), Arguments.of(new Claim("A-17", 0), "$.count"),
				Arguments.of(new Claim("A-17", 10), "$.count"), Arguments.of(new Claim("A-17", 5), "$.count"));
	}

	private static JsonExtractorOutputGuardrail<Claim> giving(Claim value) {
		return new JsonExtractorOutputGuardrail<>(JsonExtractorOutputGuardrail.builder(Claim.class)
			.rule(DeclaredCheckTests::atMostNine)
			.schema(Replies.json("{`properties`:{`count`:{`not`:{`const`:5}}}}"))) {

			@Override
			protected Optional<JsonParsingUtils.ParsedJson<Claim>> deserialize(String reply) {
				return Optional.of(new JsonParsingUtils.ParsedJson<>(value, reply));
			}

		};
	}

	@ParameterizedTest
	@MethodSource("givenValues")
	void valueOfASubclassIsChecked(Claim value, String path) {
		assertThat(rejectedPaths(() -> giving(value).chat(new ScriptedModel(TRUE), TEXT))).containsExactly(path);
		assertThat(rejectedPaths(() -> giving(value).chat(new ScriptedModel("order: A-17"), TEXT)))
			.containsExactly(path);
		Claims byLangChain4j = Starter.builder(Claims.class, new ScriptedModel(TRUE))
			.outputGuardrails(giving(value))
			.build();
		assertThatExceptionOfType(OutputGuardrailException.class).isThrownBy(() -> byLangChain4j.read(TEXT));
	}

	@Test
	void rightValueOfASubclassPassesWhateverItsJsonSays() {
		assertThat(giving(CLAIM).chat(new ScriptedModel(INVENTED), TEXT)).isEqualTo(CLAIM);
		assertThat(giving(CLAIM).checkReply("order: A-17", TEXT).evidence()).hasSize(1);
	}

	@Test
	void objectOfAUsersGuardrailIsChecked() {
		assertThat(replacedBy(new Claim("A-17", 2)).read(TEXT).count()).isEqualTo(2);
		assertThat(rejectedPaths(() -> replacedBy(new Claim("Z-99", 1)).read(TEXT))).containsExactly("$.order");
		assertThat(rejectedPaths(() -> replacedBy(new Claim("A-17", 0)).read(TEXT))).containsExactly("$.count");
	}

	private static Claims replacedBy(Claim value) {
		return Starter.guard(Starter.builder(Claims.class, new ScriptedModel(TRUE))
			.outputGuardrails(new OwnGuardrail((guardrail, text) -> guardrail.successWith(text, value))));
	}

	@Test
	void settingThatTheUsersBeanIgnoresStopsTheStartUp() {
		ApplicationContextRunner runner = Starter.runner()
			.withPropertyValues(OUTPUT)
			.withBean("claimGuardrail", JsonExtractorOutputGuardrail.class,
					() -> JsonExtractorOutputGuardrail.builder(Claim.class).maxDepth(5).build());
		for (String ignored : List.of("outputs.claim.strict=true", "defaults.strict=true",
				"outputs.claim.max-depth=9")) {
			runner.withPropertyValues("guardrail." + ignored)
				.run((context) -> assertThat(context).getFailure()
					.hasMessageContainingAll("does not follow", "claimGuardrailBuilder"));
		}
		runner
			.withPropertyValues("guardrail.defaults.max-depth=9", "guardrail.outputs.claim.max-attempts=2",
					"guardrail.outputs.claim.repair=false")
			.run((context) -> assertThat(context).hasNotFailed());
	}

	@Test
	void registeredSingletonIsGuardedAlsoForABeanThatCallsItEarly() {
		registering().run((context) -> assertThat(context.getBean(Claims.class).read(TEXT)).isEqualTo(CLAIM));
		registering().withBean(EarlyCaller.class)
			.run((context) -> assertThat(context.getBean(EarlyCaller.class).answer).isEqualTo(CLAIM));
	}

	@Test
	void singletonThatABeanRegistersIsGuarded() {
		Starter.runner()
			.withInitializer((context) -> ((GenericApplicationContext) context).registerBean(InitializingBean.class,
					() -> () -> context.getBeanFactory()
						.registerSingleton("claims",
								Starter.builder(Claims.class, new ScriptedModel(INVENTED, TRUE)).build())))
			.run((context) -> assertThat(context.getBean(Claims.class).read(TEXT)).isEqualTo(CLAIM));
	}

	@Test
	void impliedOutputsHaveTheirHints() {
		try (AnnotationConfigApplicationContext context = new AnnotationConfigApplicationContext()) {
			context.register(Services.class, NotThirteen.class, JsonGuardrailAutoConfiguration.class);
			DefaultGenerationContext generation = new DefaultGenerationContext(
					new ClassNameGenerator(ClassName.get("com.acme", "App")), new InMemoryGeneratedFiles());
			new ApplicationContextAotGenerator().processAheadOfTime(context, generation);
			assertThat(List.of(Dossier.class, Claim.class, Basket.class))
				.allSatisfy((type) -> assertThat(RuntimeHintsPredicates.reflection().onType(type))
					.accepts(generation.getRuntimeHints()));
		}
	}

	private static ApplicationContextRunner registering() {
		return Starter.runner()
			.withInitializer((context) -> context.getBeanFactory()
				.registerSingleton("claims", Starter.builder(Claims.class, new ScriptedModel(INVENTED, TRUE)).build()));
	}

	@Configuration(proxyBeanMethods = false)
	static class Services {

		@Bean
		Implying implying() {
			return Starter.builder(Implying.class, new ScriptedModel("")).build();
		}

		@Bean
		Baskets baskets() {
			return Starter.builder(Baskets.class, new ScriptedModel("")).build();
		}

	}

	static class EarlyCaller {

		final Claim answer;

		EarlyCaller(Claims claims) {
			this.answer = claims.read(TEXT);
		}

	}

	record Claim(@Verbatim String order, @Min(1) int count) {
	}

	record Dossier(List<Claim> claims) {
	}

	record Line(int n) {
	}

	record Basket(Line first, @JsonProperty("by_shop") Map<String, List<Line>> byShop) {
	}

	static class NotThirteen implements OutputRule<Line> {

		@Override
		public void check(Line line, RuleContext context) {
			if (line.n() == 13) {
				context.reject("n", "is unlucky");
			}
		}

	}

	interface Claims {

		Claim read(String text);

	}

	interface Baskets {

		Basket read(String text);

	}

	interface Implying {

		List<Dossier> files(String text);

		List<@Verbatim String> orders(String text);

		Line line(@Source @UserMessage String text);

	}

	interface Texts {

		@Verbatim
		String order(String text);

	}

	interface Page<T> {

		List<T> content();

	}

	interface Repository {

		Page<Claim> find(String id);

	}

	interface Other {

		record Claim(@Verbatim String id) {
		}

		interface Claims {

			Claim read(String text);

		}

	}

}
