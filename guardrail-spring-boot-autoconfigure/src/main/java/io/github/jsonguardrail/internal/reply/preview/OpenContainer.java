package io.github.jsonguardrail.internal.reply.preview;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

import io.github.jsonguardrail.internal.json.JsonText;
import io.github.jsonguardrail.internal.shape.Property;
import io.github.jsonguardrail.internal.shape.Shape;
import io.github.jsonguardrail.internal.shape.Struct;

/**
 * An object or array of a {@link Draft} whose closer is still to come.
 */
final class OpenContainer {

	private final char closer;

	/** Where it starts in the draft, with its comma and key. */
	private final int start;

	/** The keys whose values are finished. Those of a map are not kept. */
	private final Set<String> given = new HashSet<>();

	/**
	 * What the type expects here. For a polymorphic type it becomes the variant, once
	 * that is known.
	 */
	private ExpectedValue place;

	/** The variants that the keys so far allow, where no tag names one. */
	private List<Struct> variants = List.of();

	/**
	 * Whether the finished values show which variant this is. Before that, Jackson would
	 * fail on the object, or take it for the default variant.
	 */
	private boolean settled;

	private boolean empty = true;

	private String key = "";

	OpenContainer(ExpectedValue place, char opener, int start) {
		this.place = place.takes(opener) ? place : ExpectedValue.FOREIGN;
		this.closer = (opener == '{') ? '}' : ']';
		this.start = start;
		this.settled = !isUndecided();
		if (this.place.shape() instanceof Shape.Choice choice && choice.tag() == null) {
			this.variants = List.copyOf(choice.variants().values());
		}
	}

	char closer() {
		return this.closer;
	}

	void key(String key) {
		this.key = key;
		List<Struct> left = this.variants.stream().filter((variant) -> variant.property(key) != null).toList();
		if (!left.isEmpty()) {
			this.variants = left;
		}
		if (left.size() == 1) {
			this.place = ExpectedValue.of(left.get(0));
		}
	}

	/**
	 * Notes the text of the current value, which may be a tag.
	 */
	void scalar(String text) {
		if (this.place.shape() instanceof Shape.Choice choice && this.key.equals(choice.tag())) {
			Struct variant = choice.variants().get(text);
			this.place = (variant != null) ? ExpectedValue.of(variant) : ExpectedValue.OPAQUE;
		}
	}

	void endValue() {
		this.empty = false;
		this.settled = !isUndecided();
		if (isUndecided() || this.place.shape() instanceof Struct) {
			this.given.add(this.key);
		}
	}

	private boolean isUndecided() {
		return this.place.shape() instanceof Shape.Choice;
	}

	/**
	 * Returns whether this is an object whose current key is one of its type's.
	 */
	boolean hasOwnKey() {
		return this.closer == '}' && this.place.hasKey(this.key);
	}

	/**
	 * Returns the place of the current value.
	 */
	ExpectedValue next() {
		return this.place.inner(this.key);
	}

	/**
	 * Returns the comma and key that go before the current value.
	 */
	String lead() {
		return (this.empty ? "" : ",") + ((this.closer == '}') ? JsonText.quote(this.key) + ":" : "");
	}

	/**
	 * Closes this container in a copy of the draft, or cuts it off where its class is not
	 * yet known.
	 * @param valueShown whether the copy ends with the unfinished current value
	 * @return whether the container is still in the copy
	 */
	boolean finish(StringBuilder json, boolean valueShown) {
		if (isUndecided() || !(this.settled || valueShown)) {
			json.setLength(this.start);
			return false;
		}
		String blanks = MissingProperties.members(this.place, (property) -> isShown(property, valueShown));
		json.append((blanks.isEmpty() || (this.empty && !valueShown)) ? "" : ",").append(blanks).append(this.closer);
		return true;
	}

	private boolean isShown(Property property, boolean valueShown) {
		return Stream.concat(Stream.of(property.name()), property.aliases().stream())
			.anyMatch((name) -> this.given.contains(name) || (valueShown && name.equals(this.key)));
	}

}
