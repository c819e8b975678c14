package io.github.jsonguardrail.internal.shape.schema;

import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

import io.github.jsonguardrail.internal.json.Excerpts;
import io.github.jsonguardrail.internal.json.JsonText;

/**
 * Knows the ids and anchors of one document, and finds the place in it that a reference
 * names. It looks nowhere else.
 */
public final class References {

	/** The address of a document that has no {@code $id}. */
	public static final URI DEFAULT_BASE = URI.create("schema:/document");

	/** The validator goes through the whole document for each id. */
	private static final int MAX_IDS = 1000;

	private final Map<URI, String> pointersById = new HashMap<>(Map.of(DEFAULT_BASE, ""));

	private final Map<String, String> pointersByAnchor = new HashMap<>();

	/** Returns a JSON pointer as the fragment of a URI. */
	public static String encode(String pointer) {
		return URLEncoder.encode(pointer, StandardCharsets.UTF_8).replace("+", "%20").replace("%2F", "/");
	}

	/**
	 * Notes a schema's id and anchors.
	 * @param outer the address that the schema around it has
	 * @return the address against which this schema's references are resolved
	 */
	URI register(Subschema schema, URI outer) {
		URI base = outer;
		if (schema.has("$id")) {
			String place = schema.pointer() + "/$id";
			base = address(outer, schema.get("$id").textValue(), place);
			if (this.pointersById.putIfAbsent(base, schema.pointer()) != null) {
				throw InvalidSchemaException.at(place, "another schema in the document has the same id");
			}
			if (this.pointersById.size() > MAX_IDS + 1) {
				throw InvalidSchemaException.at(place, "the document has more than " + MAX_IDS + " ids");
			}
			schema.json().put("$id", base.toString());
		}
		else {
			schema.json().remove("$id");
		}
		for (String keyword : List.of("$anchor", "$dynamicAnchor")) {
			if (schema.has(keyword)) {
				this.pointersByAnchor.put(this.pointersById.get(base) + "#" + schema.get(keyword).textValue(),
						schema.pointer());
			}
		}
		return base;
	}

	/**
	 * Returns the JSON pointer that a reference stands for. There may be nothing there.
	 * @param place where the reference stands
	 */
	String resolve(String reference, URI base, String place) {
		String resource = this.pointersById.get(address(base, reference, place));
		if (resource == null) {
			throw InvalidSchemaException.at(place,
					quote(reference) + " is outside this schema, and nothing is fetched; put that schema under $defs");
		}
		int hash = reference.indexOf('#');
		String fragment = (hash >= 0) ? decode(reference.substring(hash + 1)) : "";
		String pointer = (fragment.isEmpty() || fragment.startsWith("/")) ? resource + fragment
				: this.pointersByAnchor.get(resource + "#" + fragment);
		if (pointer == null) {
			throw unresolved(reference, place);
		}
		return pointer;
	}

	static InvalidSchemaException unresolved(String reference, String place) {
		return InvalidSchemaException.at(place, quote(reference) + " names no schema in this document");
	}

	private static URI address(URI base, String reference, String place) {
		int hash = reference.indexOf('#');
		String address = (hash >= 0) ? reference.substring(0, hash) : reference;
		try {
			URI resolved = address.isEmpty() ? base : base.resolve(new URI(address));
			if (resolved.toString().length() > 2000) {
				throw InvalidSchemaException.at(place, "this address is longer than 2000 characters");
			}
			return resolved;
		}
		catch (URISyntaxException ex) {
			throw InvalidSchemaException.at(place, quote(reference) + " is not a URI");
		}
	}

	/** Generators often leave a fragment unescaped, as in {@code #/$defs/Share%}. */
	private static String decode(String fragment) {
		try {
			return URLDecoder.decode(fragment.replace("+", "%2B"), StandardCharsets.UTF_8);
		}
		catch (IllegalArgumentException ex) {
			return fragment;
		}
	}

	private static String quote(String reference) {
		return JsonText.quote(Excerpts.shorten(reference, 200));
	}

}
