package io.github.jsonguardrail.internal.shape.jackson;

import java.lang.reflect.Type;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonTypeName;
import com.fasterxml.jackson.databind.module.SimpleModule;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.internal.shape.Format;
import io.github.jsonguardrail.problem.Problem;
import io.github.jsonguardrail.support.Replies;
import jakarta.validation.constraints.NotBlank;
import javax.tools.ToolProvider;
import org.jspecify.annotations.NullUnmarked;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import static org.assertj.core.api.Assertions.assertThat;

@NullUnmarked
class InferenceModuleTests {

	private static JsonExtractorOutputGuardrail<?> guardrail(Type type, boolean strict) {
		return JsonExtractorOutputGuardrail.builder(type).addModule(new InferenceModule()).strict(strict).build();
	}

	private static BoundType bind(Type type) {
		return BoundType.of(type, List.of(new InferenceModule()), 128);
	}

	private static List<Problem.Kind> kinds(Type type, String reply) {
		return Replies.problems(guardrail(type, false), Replies.json(reply)).stream().map(Problem::kind).toList();
	}

	@ParameterizedTest
	@ValueSource(booleans = { false, true })
	void classWithOneConstructorIsRead(boolean strict) {
		Person person = (Person) Replies.read(guardrail(Person.class, strict),
				Replies.json("{`full_name`:`Ada`,`email`:`a@b`,`pets`:{`all`:[{`lives`:9,`type`:`Cat`}]}}"));
		assertThat(person.name).isEqualTo("Ada");
		assertThat(person.email.address).isEqualTo("a@b");
		assertThat(person.pets.all).containsExactly(new Cat(9));
		assertThat(bind(Person.class).warnings()).isEmpty();
	}

	@Test
	void whatAPlainMapperRejectsStaysRejected() {
		assertThat(kinds(Person.class, "{`full_name`:`Ada`,`age`:3}")).containsExactly(Problem.Kind.UNKNOWN_PROPERTY);
		assertThat(kinds(Person.class, "{`full_name`:`Ada`,`secret`:3}"))
			.containsExactly(Problem.Kind.UNKNOWN_PROPERTY);
		assertThat(kinds(Person.class, "{`full_name`:`Ada`,`email`:{`address`:`a`}}"))
			.containsExactly(Problem.Kind.WRONG_TYPE);
		assertThat(kinds(Person.class, "{`full_name`:` `}")).containsExactly(Problem.Kind.CONSTRAINT);
		assertThat(BoundType.of(Person.class, List.of(), 128).errors()).singleElement()
			.asString()
			.contains("no creator");
	}

	@Test
	void oneArgumentClassIsAnObjectWhereItIsTheAnswer() {
		assertThat(((Email) Replies.read(guardrail(Email.class, true), "{\"address\":\"a\"}")).address).isEqualTo("a");
	}

	@Test
	void sealedTypeIsToldApartByType() {
		assertThat(Format.of("Pet", bind(Pet.class).answer()).outline()).contains("\"type\": \"Cat\"",
				"\"type\": \"Carp\"", "\"type\": \"Eel\"");
		Pet[] pets = (Pet[]) Replies.read(guardrail(Pet[].class, true),
				Replies.json("[{`type`:`Carp`,`pond`:`p`},{`type`:`Eel`}]"));
		assertThat(pets).hasExactlyElementsOfTypes(Carp.class, Eel.class);
		assertThat(Replies.read(guardrail(Fish.class, true), "{\"type\":\"Eel\"}")).isInstanceOf(Eel.class);
		assertThat(kinds(Pet.class, "{`type`:`Dog`}")).containsExactly(Problem.Kind.UNKNOWN_CONSTANT);
		assertThat(kinds(Pet.class, "{`lives`:1}")).containsExactly(Problem.Kind.MISSING_PROPERTY);
	}

	@Test
	void variantUsedOnItsOwnNeedsNoTag() {
		assertThat(Replies.read(guardrail(Home.class, true),
				Replies.json("{`cat`:{`lives`:1},`pet`:{`type`:`Cat`,`lives`:2}}")))
			.isEqualTo(new Home(new Cat(1), new Cat(2)));
	}

	@Test
	void applicationsOwnMappingWins() {
		assertThat(Replies.read(JsonExtractorOutputGuardrail.builder(Pet.class)
			.addModule(new InferenceModule())
			.addModule(new SimpleModule().addAbstractTypeMapping(Pet.class, Cat.class))
			.build(), "{\"lives\":1}")).isEqualTo(new Cat(1));
	}

	@Test
	void sealedTypeThatCannotBeToldApartIsAFault() {
		assertThat(bind(Twins.class).errors()).singleElement().asString().contains("two variants named Cat");
		assertThat(bind(Typed.class).errors()).singleElement().asString().contains("also a property of", "Fuel");
		assertThat(bind(Open.class).errors()).singleElement().asString().contains("Anything", "seal it");
	}

	@Test
	void faultNamesTheCompilerFlag(@TempDir Path folder) throws Exception {
		Path source = Files.writeString(folder.resolve("Pair.java"),
				"public class Pair { public Pair(int a, int b) { } }");
		assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, "-proc:none", source.toString()))
			.isZero();
		try (URLClassLoader loader = new URLClassLoader(new URL[] { folder.toUri().toURL() })) {
			assertThat(bind(loader.loadClass("Pair")).errors()).singleElement().asString().contains("-parameters");
		}
	}

	static final class Person {

		@NotBlank
		@JsonProperty("full_name")
		private final String name;

		private final Email email;

		private final Pets pets;

		private final int secret = 1;

		Person(String name, Email email, Pets pets) {
			this.name = name;
			this.email = email;
			this.pets = pets;
		}

		public String getName() {
			return this.name;
		}

	}

	static final class Email {

		private final String address;

		Email(String address) {
			this.address = address;
		}

	}

	static final class Pets {

		private final List<Pet> all;

		Pets(List<Pet> all) {
			this.all = all;
		}

		public List<Pet> getAll() {
			return this.all;
		}

	}

	sealed interface Pet {

	}

	record Cat(int lives) implements Pet {
	}

	abstract static sealed class Fish implements Pet {

	}

	static final class Carp extends Fish {

		final String pond;

		Carp(String pond) {
			this.pond = pond;
		}

	}

	static final class Eel extends Fish {

	}

	record Home(Cat cat, Pet pet) {
	}

	sealed interface Twins {

		record Cat(int a) implements Twins {
		}

		@JsonTypeName("Cat")
		record Other(int b) implements Twins {
		}

	}

	sealed interface Typed {

		record Fuel(String type) implements Typed {
		}

	}

	sealed interface Open {

		non-sealed interface Anything extends Open {

		}

	}

}
