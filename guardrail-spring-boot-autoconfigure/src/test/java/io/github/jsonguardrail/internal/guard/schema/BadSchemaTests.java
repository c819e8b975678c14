package io.github.jsonguardrail.internal.guard.schema;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

import com.sun.net.httpserver.HttpServer;
import io.github.jsonguardrail.JsonExtractorOutputGuardrail;
import io.github.jsonguardrail.support.Replies;
import io.github.jsonguardrail.support.Starter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

/**
 * A schema that cannot be used is refused, with its place.
 */
class BadSchemaTests {

	@ParameterizedTest
	@CsvSource(delimiter = '|',
			textBlock = """
					' '                                                     | line 1, column 2: it is empty
					{`type`:`object`,}                                      | line 1, column 19: Unexpected character
					{} {}                                                   | text follows the end of the schema
					{`type`:`object`,`type`:`array`}                        | Duplicate field 'type'
					{`minimum`:1e9999999999}                                | line 1
					[]                                                      | at #: expected a schema
					{`properties`:{`a/b`:{`type`:`str`}}}                   | at #/properties/a~1b/type: expected one of object
					{`properties`:{`a`:`string`}}                           | at #/properties/a: expected a schema
					{`properties`:{`a`:{`required`:true}}}                  | at #/properties/a/required: expected an array of property names
					{`minimum`:`1`}                                         | at #/minimum: expected a number
					{`minimum`:1e401}                                       | at #/minimum: this number has more than 400 digits
					{`multipleOf`:0}                                        | at #/multipleOf: expected a number greater than 0
					{`minItems`:-1}                                         | at #/minItems: expected a whole number
					{`anyOf`:[]}                                            | at #/anyOf: expected an array of at least one schema
					{`pattern`:`(a`}                                        | at #/pattern: `(a` is not a usable pattern
					{`patternProperties`:{`^*`:{}}}                         | at #/patternProperties/^*: `^*` is not a usable pattern
					{`$schema`:`https://example.com/own`}                   | at #/$schema
					{`items`:{`$ref`:`#/$defs/A`}}                          | at #/items/$ref: `#/$defs/A` names no schema
					{`properties`:{`a`:{`$ref`:`#/properties`}}}            | at #/properties/a/$ref: `#/properties` names no schema
					{`$defs`:{`A`:{`$id`:`a`},`B`:{`$id`:`a`}}}             | at #/$defs/B/$id
					{`$ref`:`#`}                                            | at #: this schema leads back to itself
					{`$defs`:{`A`:{`not`:{`$ref`:`#/$defs/A`}}}}            | at #/$defs/A: this schema leads back to itself
					{`type`:`boolean`,`x-verbatim`:true}                    | at #: x-verbatim applies only to
					{`x-verbatim`:`yes`}                                    | at #/x-verbatim: expected true or false
					{`if`:{},`then`:{`items`:{`x-verbatim`:true}}}          | at #/then/items/x-verbatim: this would not be checked
					""")
	void buildNamesThePlace(String schema, String message) {
		assertThatIllegalArgumentException().isThrownBy(() -> Guardrails.of(schema))
			.withMessageContaining(Replies.json(message));
	}

	@Test
	void schemaPastALimitIsRefused() {
		Map.of("longer than 1000000 characters", "{`title`:`" + "a".repeat(1_000_000) + "`}", "nesting depth (101)",
				"{`not`:".repeat(101) + "{}" + "}".repeat(101), "more than 50000 JSON values",
				"{`enum`:[" + "1,".repeat(50_000) + "1]}", "longer than 4000 characters",
				"{`pattern`:`" + "a".repeat(4001) + "`}")
			.forEach((message, schema) -> assertThatIllegalArgumentException().isThrownBy(() -> Guardrails.of(schema))
				.withMessageContaining(message));
	}

	@Test
	void referenceReachesNeitherAServerNorAFileNorTheClassPath(@TempDir Path folder) throws IOException {
		Path file = Files.writeString(folder.resolve("other.json"), "{}");
		AtomicInteger requests = new AtomicInteger();
		HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
		server.createContext("/", (exchange) -> {
			requests.incrementAndGet();
			exchange.close();
		});
		server.start();
		ClassLoader before = Thread.currentThread().getContextClassLoader();
		try (URLClassLoader loader = new URLClassLoader(new URL[] { folder.toUri().toURL() }, before)) {
			Thread.currentThread().setContextClassLoader(loader);
			String served = "http://127.0.0.1:" + server.getAddress().getPort() + "/other.json";
			for (String address : List.of(served, file.toUri().toString(), "classpath:other.json")) {
				for (String keyword : List.of("$ref", "$dynamicRef", "$schema")) {
					assertThatIllegalArgumentException()
						.isThrownBy(() -> Guardrails.of("{`" + keyword + "`:`" + address + "`}"))
						.withMessageContaining("#/" + keyword);
				}
				assertThatIllegalArgumentException()
					.isThrownBy(
							() -> Guardrails.of("{`$id`:`" + address + "/../own.json`,`items`:{`$ref`:`other.json`}}"))
					.withMessageContaining("nothing is fetched");
				assertThat(Guardrails
					.accepts("{`$id`:`" + address + "`,`type`:`array`,`items`:{`$ref`:`" + address + "`}}", "[1]"))
					.isFalse();
			}
		}
		finally {
			Thread.currentThread().setContextClassLoader(before);
			server.stop(0);
		}
		assertThat(requests).hasValue(0);
	}

	@Test
	void badFileStopsTheStartUp(@TempDir Path folder) throws IOException {
		Path file = Files.writeString(folder.resolve("order.json"), "{\"properties\":{\"id\":{\"type\":\"text\"}}}");
		Starter.runner()
			.withPropertyValues("guardrail.outputs.order.schema=" + file.toUri())
			.run((context) -> assertThat(context.getStartupFailure())
				.hasStackTraceContaining("InvalidDeclarationException")
				.hasStackTraceContaining("guardrail.outputs.order.schema")
				.hasStackTraceContaining("order.json")
				.hasStackTraceContaining("#/properties/id/type"));
	}

	@Test
	void fileWithAByteOrderMarkAndCrLfReadsTheSame(@TempDir Path folder) throws IOException {
		Path file = Files.writeString(folder.resolve("order.json"), "\uFEFF{\r\n\"required\": [\"größe\"]\r\n}\r\n");
		Starter.runner()
			.withPropertyValues("guardrail.outputs.order.schema=" + file.toUri())
			.run((context) -> assertThat(
					Guardrails.problems(context.getBean("orderGuardrail", JsonExtractorOutputGuardrail.class), "{}"))
				.containsExactly("MISSING_PROPERTY $.größe: this property is missing"));
	}

}
