package io.github.jsonguardrail.internal.spring;

import java.io.IOException;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.lang.reflect.Proxy;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.agentic.Agent;
import dev.langchain4j.agentic.AgenticServices;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.MemoryId;
import dev.langchain4j.service.UserMessage;
import dev.langchain4j.service.V;
import dev.langchain4j.service.tool.ToolService;
import io.github.jsonguardrail.Evidence;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.JsonGuardrail;
import io.github.jsonguardrail.JsonGuardrailCustomizer;
import io.github.jsonguardrail.autoconfigure.JsonGuardrailAutoConfiguration;
import io.github.jsonguardrail.internal.guard.GivenSettings;
import io.github.jsonguardrail.internal.service.ReturnValueCheck;
import io.github.jsonguardrail.internal.service.ServiceInternals;
import io.github.jsonguardrail.internal.service.ServiceStreamAdapter;
import io.github.jsonguardrail.internal.shape.jackson.StandardModule;
import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.support.ScriptedModel;
import io.github.jsonguardrail.support.Starter;
import io.github.jsonguardrail.support.Types.City;
import jakarta.validation.Constraint;
import jakarta.validation.ConstraintValidator;
import jakarta.validation.ConstraintValidatorContext;
import jakarta.validation.Payload;
import jakarta.validation.constraints.Positive;
import jakarta.validation.constraints.Size;
import org.hibernate.validator.messageinterpolation.HibernateMessageInterpolatorContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import org.springframework.aot.generate.ClassNameGenerator;
import org.springframework.aot.generate.DefaultGenerationContext;
import org.springframework.aot.generate.GeneratedFiles.Kind;
import org.springframework.aot.generate.InMemoryGeneratedFiles;
import org.springframework.aot.hint.FieldHint;
import org.springframework.aot.hint.MemberCategory;
import org.springframework.aot.hint.RuntimeHints;
import org.springframework.aot.hint.TypeReference;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.boot.test.util.TestPropertyValues;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.aot.ApplicationContextAotGenerator;
import org.springframework.core.io.ClassPathResource;
import org.springframework.javapoet.ClassName;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

import static org.assertj.core.api.Assertions.assertThat;
import static org.springframework.aot.hint.predicate.RuntimeHintsPredicates.proxies;
import static org.springframework.aot.hint.predicate.RuntimeHintsPredicates.reflection;
import static org.springframework.aot.hint.predicate.RuntimeHintsPredicates.resource;

/**
 * The consumer project runs the code that is generated.
 */
class OutputAotProcessorTests {

	private static final String OWN = OutputAotProcessorTests.class.getName() + ".";

	private static final InMemoryGeneratedFiles FILES = new InMemoryGeneratedFiles();

	private static final RuntimeHints HINTS = process(FILES, "guardrail.outputs.parcel.type=" + OWN + "Shipment",
			"guardrail.outputs.page.type=" + OWN + "Page", "guardrail.outputs.form.schema=classpath:form-schema.json",
			"guardrail.outputs.form.examples.location=classpath:city-examples.jsonl",
			"guardrail.outputs.days.type=java.util.Set<java.time.LocalDate>");

	private static RuntimeHints process(InMemoryGeneratedFiles files, String... properties) {
		try (AnnotationConfigApplicationContext context = new AnnotationConfigApplicationContext()) {
			TestPropertyValues.of(properties).applyTo(context);
			ConfigurationPropertySources.attach(context.getEnvironment());
			context.register(Application.class, JsonGuardrailAutoConfiguration.class);
			DefaultGenerationContext generation = new DefaultGenerationContext(
					new ClassNameGenerator(ClassName.get("com.acme", "App")), files);
			new ApplicationContextAotGenerator().processAheadOfTime(context, generation);
			generation.writeGeneratedContent();
			return generation.getRuntimeHints();
		}
	}

	private static String registrations(InMemoryGeneratedFiles files) throws IOException {
		return files.getGeneratedFileContent(Kind.SOURCE, "com/acme/App__BeanFactoryRegistrations.java")
				+ files.getGeneratedFileContent(Kind.SOURCE, "com/acme/App__ApplicationContextInitializer.java");
	}

	@Test
	void generatedCodeNamesTheScannedClassesAndNoOutput() throws IOException {
		assertThat(registrations(FILES))
			.contains("jsonGuardrailRegistry", "ScannedClasses.register", Judge.class.getName())
			.doesNotContain("parcelGuardrail");
	}

	@Test
	void nothingIsGeneratedWhereTheStarterIsOff() throws IOException {
		InMemoryGeneratedFiles files = new InMemoryGeneratedFiles();
		assertThat(reflection().onType(JsonGuardrail.class)).rejects(process(files, "guardrail.enabled=false"));
		assertThat(registrations(files)).doesNotContain("jsonGuardrailRegistry", "ScannedClasses");
	}

	@Test
	void classesThatWereScannedAheadOfTimeAreDeclaredWithoutAScan() {
		Starter.runner()
			.withInitializer((context) -> ScannedClasses.register(context.getBeanFactory(),
					List.of(Stamp.class.getName()), List.of(Judge.class.getName())))
			.run((context) -> assertThat(context).hasBean("stampGuardrail").hasBean("rulingGuardrail"));
	}

	@Test
	@SuppressWarnings("unchecked")
	void guardrailThatHasItsOutputsNameAsAnAliasFollowsThatOutput() {
		Starter.runner()
			.withPropertyValues(Starter.CITY, "guardrail.outputs.city.max-attempts=5")
			.withBean("own", JsonExtractorOutputGuardrail.class, () -> new JsonExtractorOutputGuardrail<>(City.class))
			.withInitializer((context) -> context.getBeanFactory().registerAlias("own", "cityGuardrail"))
			.run((context) -> assertThat(context.getBean("own", JsonExtractorOutputGuardrail.class)
				.chat(new ScriptedModel("No.", "No.", "No.", "No.", "{\"name\":\"Oslo\"}"), "q"))
				.isEqualTo(new City("Oslo")));
	}

	@ParameterizedTest
	@ValueSource(classes = { Shipment.class, Crate.class, Packaging.class, Level.class, Zone.class, Label.class,
			Label.LabelBuilder.class, Weight.class, Grams.class, Payment.class, Card.class, Cash.class, Route.class,
			Air.class, Airport.class, CodeDeserializer.class, Even.class, EvenValidator.class, FairValidator.class,
			Size.class, Page.class, Entry.class, Ruling.class, Judge.class, Library.class, Depot.class, Pallet.class,
			Positive.class, Reader.class, ToolService.class })
	void allThatBindsOrChecksAReplyIsOpenToReflection(Class<?> type) {
		assertHinted(reflection().onType(type)
			.withMemberCategories(MemberCategory.INVOKE_DECLARED_CONSTRUCTORS, MemberCategory.INVOKE_DECLARED_METHODS));
		assertHasFields(type);
	}

	@SafeVarargs
	private static void assertHinted(Predicate<RuntimeHints>... expected) {
		for (Predicate<RuntimeHints> hint : expected) {
			assertThat(hint).accepts(HINTS);
		}
	}

	private static void assertHasFields(Class<?> type) {
		ReflectionUtils.doWithLocalFields(type,
				(field) -> assertThat(HINTS.reflection().getTypeHint(TypeReference.of(type.getName())).fields())
					.map(FieldHint::getName)
					.contains(field.getName()));
	}

	@Test
	void settingsCanBeBoundAndACheckedWritten() {
		Stream
			.of(GivenSettings.class, GivenSettings.Retry.class, GuardrailProperties.Output.class,
					GuardrailProperties.Tools.class, Evidence.class, Problem.Kind.class)
			.forEach(OutputAotProcessorTests::assertHasFields);
	}

	@Test
	void whatTheEndpointReturnsCanBeWritten() {
		RuntimeHints hints = process(new InMemoryGeneratedFiles(),
				"management.endpoints.web.exposure.include=guardrails");
		assertThat(reflection().onType(GuardrailsEndpoint.OutputDescriptor.class)
			.and(reflection().onType(GuardrailsEndpoint.ToolDescriptor.class))).accepts(hints);
	}

	@Test
	void whatNoReplyReachesIsLeftOut() {
		assertThat(List.<Predicate<RuntimeHints>>of(reflection().onType(Stamp.class),
				reflection().onType(Runnable.class), reflection().onField(LocalDate.class, "year")))
			.noneMatch((hint) -> hint.test(HINTS));
	}

	@Test
	void typesThatPropertiesNameCanBeLoaded() {
		assertHinted(reflection().onType(Set.class), reflection().onType(LocalDate.class));
	}

	@Test
	void servicesCanBeProxied() {
		assertHinted(proxies().forInterfaces(Judge.class), proxies().forInterfaces(Library.class));
	}

	@Test
	void fieldsOfARealServiceAndOfARealAgentAreOpen() {
		ScriptedModel model = new ScriptedModel("");
		Object handler = Proxy.getInvocationHandler(AiServices.create(Library.class, model));
		Object agent = AgenticServices.agentBuilder(Judge.class).chatModel(model).outputKey("ruling").build();
		Object workflow = AgenticServices.sequenceBuilder().subAgents(agent).build();
		Stream
			.of(handler.getClass(), handler.getClass().getEnclosingClass(), AiServices.class,
					Proxy.getInvocationHandler(agent).getClass(), Proxy.getInvocationHandler(workflow).getClass())
			.forEach(OutputAotProcessorTests::assertHasFields);
	}

	@Test
	void eachClassThatIsNamedExistsAndIsOpen() {
		ServiceInternals.REFLECTED.forEach((name) -> assertHasFields(ClassUtils.resolveClassName(name, null)));
		StandardModule.NAMES.forEach((name) -> assertHinted(reflection().onType(ClassUtils.resolveClassName(name, null))
			.withMemberCategory(MemberCategory.INVOKE_DECLARED_CONSTRUCTORS)));
		assertThat(ReturnValueCheck.class.getDeclaredClasses()).isNotEmpty()
			.allMatch((type) -> reflection().onType(type).test(HINTS));
		assertHinted(reflection().onMethod(JsonGuardrail.class, "maxAttempts").invoke(),
				reflection().onMethod(JsonExtractorOutputGuardrail.class, "deserialize"),
				reflection().onMethod(HibernateMessageInterpolatorContext.class, "getPropertyPath").invoke(),
				reflection().onType(TypeReference.of(ServiceInternals.class.getPackageName() + ".HoldingToolService"))
					.withMemberCategory(MemberCategory.INVOKE_DECLARED_METHODS),
				reflection().onType(ServiceStreamAdapter.class)
					.withMemberCategory(MemberCategory.INVOKE_DECLARED_CONSTRUCTORS));
	}

	@ParameterizedTest
	@ValueSource(strings = { "META-INF/maven/dev.langchain4j/langchain4j/pom.properties",
			"META-INF/maven/dev.langchain4j/langchain4j-core/pom.properties",
			"META-INF/services/dev.langchain4j.spi.services.TokenStreamAdapter", "jakarta/validation/Validator.class",
			"dev/harrel/jsonschema/Validator.class", "form-schema.json", "city-examples.jsonl" })
	void resourcesThatAreReadAreKept(String name) {
		assertThat(new ClassPathResource(name).exists()).isTrue();
		assertHinted(resource().forResource(name));
	}

	@Configuration(proxyBeanMethods = false)
	static class Application {

		@Bean
		Judge judge() {
			throw new AssertionError("Created ahead of time");
		}

		@Bean
		Library library() {
			throw new AssertionError("Created ahead of time");
		}

		@Bean
		Librarian librarian() {
			throw new AssertionError("Created ahead of time");
		}

		@Bean
		Depot depot() {
			throw new AssertionError("Created ahead of time");
		}

		@Bean
		JsonGuardrailCustomizer customizer() {
			throw new AssertionError("Created ahead of time");
		}

	}

	static class Depot {

		@Tool
		void load(List<Pallet> pallets, @Positive int bay, InvocationContext invocation) {
		}

	}

	record Pallet(String label) {
	}

	public interface Judge {

		@Agent
		@JsonGuardrail
		@UserMessage("{{text}}")
		@Fair
		Ruling judge(@V("text") String text);

	}

	interface Library {

		Page<Entry> search(String text);

	}

	interface Librarian {

		String ask(@MemoryId Reader reader, @UserMessage String text);

	}

	/** A held tool call is stored with its memory id. */
	record Reader(long card) {
	}

	public record Ruling(String text) {
	}

	record Page<T>(List<T> items) {
	}

	@Documentation(Stamp.class)
	record Entry(String title) {
	}

	@Retention(RetentionPolicy.RUNTIME)
	@interface Documentation {

		Class<?> value();

	}

	@JsonGuardrail
	record Stamp(String text) {
	}

	record Shipment(Optional<Crate[]> crates, Map<Zone, Level> levels, Label label, Weight weight, Payment payment,
			Route route, @JsonDeserialize(using = CodeDeserializer.class) String code,
			@Size(max = 3) List<@Even Integer> sizes, LocalDate day) {
	}

	static class Packaging {

		public String material;

	}

	static class Crate extends Packaging {

		public int slots;

	}

	enum Level {

		LOW

	}

	enum Zone {

		NORTH

	}

	@JsonDeserialize(builder = Label.LabelBuilder.class)
	record Label(String text) {

		static class LabelBuilder {

			private String text;

			public LabelBuilder withText(String text) {
				this.text = text;
				return this;
			}

			public Label build() {
				return new Label(this.text);
			}

		}

	}

	record Weight(int kilos) {

		@JsonCreator(mode = JsonCreator.Mode.DELEGATING)
		static Weight of(Grams grams) {
			return new Weight(grams.count() / 1000);
		}

	}

	record Grams(int count) {
	}

	sealed interface Payment {

	}

	record Card(String number) implements Payment {
	}

	record Cash(int amount) implements Payment {
	}

	@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, include = JsonTypeInfo.As.WRAPPER_ARRAY)
	@JsonSubTypes(@JsonSubTypes.Type(Air.class))
	interface Route {

	}

	record Air(Airport from) implements Route {
	}

	record Airport(String code) {
	}

	static class CodeDeserializer extends JsonDeserializer<String> {

		@Override
		public String deserialize(JsonParser parser, DeserializationContext context) throws IOException {
			return parser.getText();
		}

	}

	@Target(ElementType.TYPE_USE)
	@Retention(RetentionPolicy.RUNTIME)
	@Constraint(validatedBy = EvenValidator.class)
	@interface Even {

		String message() default "must be even";

		Class<?>[] groups() default {};

		Class<? extends Payload>[] payload() default {};

	}

	static class EvenValidator implements ConstraintValidator<Even, Integer> {

		@Override
		public boolean isValid(Integer value, ConstraintValidatorContext context) {
			return value % 2 == 0;
		}

	}

	@Target(ElementType.METHOD)
	@Retention(RetentionPolicy.RUNTIME)
	@Constraint(validatedBy = FairValidator.class)
	@interface Fair {

		String message() default "must be fair";

		Class<?>[] groups() default {};

		Class<? extends Payload>[] payload() default {};

	}

	static class FairValidator implements ConstraintValidator<Fair, Ruling> {

		@Override
		public boolean isValid(Ruling value, ConstraintValidatorContext context) {
			return !value.text().isEmpty();
		}

	}

}
