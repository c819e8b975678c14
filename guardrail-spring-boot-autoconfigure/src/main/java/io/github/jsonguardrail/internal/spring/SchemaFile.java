package io.github.jsonguardrail.internal.spring;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;

import org.springframework.core.io.Resource;
import org.springframework.core.io.ResourceLoader;

/**
 * The JSON Schema that the {@code schema} property of an output names.
 *
 * @param location the property, whose value is the location of a Spring resource
 * @param resource that resource
 * @param text what it holds
 */
record SchemaFile(ConfiguredValue location, Resource resource, String text) {

	static SchemaFile read(ConfiguredValue location, ResourceLoader resourceLoader) {
		String name = location.value().toString().strip();
		if (name.startsWith("{")) {
			throw new InvalidDeclarationException(location.source(),
					"its value is a schema, and not the location of one",
					"Put the schema in a file, and name that, as in classpath:schemas/invoice.json.");
		}
		Resource resource = resourceLoader.getResource(name);
		try (InputStream bytes = resource.getInputStream()) {
			return new SchemaFile(location, resource,
					StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes.readAllBytes())).toString());
		}
		catch (CharacterCodingException ex) {
			throw new InvalidDeclarationException(location.source(), resource.getDescription() + " is not UTF-8 text",
					"Save the file as UTF-8.", ex);
		}
		catch (IOException ex) {
			throw new InvalidDeclarationException(location.source(), resource.getDescription() + " cannot be read",
					"Name a file that exists, as in classpath:schemas/invoice.json or file:/etc/acme/invoice.json.",
					ex);
		}
	}

}
