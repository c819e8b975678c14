package io.github.jsonguardrail.internal.guard;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.AnnotationIntrospector;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.cfg.MapperConfig;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.AnnotationIntrospectorPair;
import com.fasterxml.jackson.databind.util.ClassUtil;
import org.jspecify.annotations.Nullable;

/**
 * Hides from Jackson the annotations that shape only an application's own responses, such
 * as a write-only password or a masked card number. A model writes those values in full,
 * so they must be there when a value is checked, compared or shown as an example.
 */
final class InputAnnotations extends AnnotationIntrospectorPair {

	private static final long serialVersionUID = 1L;

	InputAnnotations(AnnotationIntrospector all) {
		super(all, nopInstance());
	}

	@Override
	public @Nullable Object findFilterId(Annotated annotated) {
		return null;
	}

	/** Only a null may be left out, since a missing 0 or empty list is another answer. */
	@Override
	public JsonInclude.Value findPropertyInclusion(Annotated annotated) {
		JsonInclude.Include declared = super.findPropertyInclusion(annotated).getValueInclusion();
		return switch (declared) {
			case NON_EMPTY, NON_DEFAULT, CUSTOM -> JsonInclude.Value.construct(JsonInclude.Include.NON_NULL, null);
			default -> JsonInclude.Value.construct(declared, null);
		};
	}

	@Override
	public JsonProperty.@Nullable Access findPropertyAccess(Annotated annotated) {
		JsonProperty.Access declared = super.findPropertyAccess(annotated);
		return (declared == JsonProperty.Access.WRITE_ONLY) ? JsonProperty.Access.READ_WRITE : declared;
	}

	@Override
	public JsonIgnoreProperties.Value findPropertyIgnoralByName(MapperConfig<?> config, Annotated annotated) {
		JsonIgnoreProperties.Value declared = super.findPropertyIgnoralByName(config, annotated);
		return (declared != null && declared.getAllowSetters()) ? declared.withAllowGetters() : declared;
	}

	@Override
	public @Nullable Object findSerializer(Annotated annotated) {
		return isReadAsUsual(annotated) ? null : super.findSerializer(annotated);
	}

	@Override
	public @Nullable Object findSerializationConverter(Annotated annotated) {
		return isReadAsUsual(annotated) ? null : super.findSerializationConverter(annotated);
	}

	@Override
	public @Nullable Object findContentSerializer(Annotated annotated) {
		JavaType element = annotated.getType().getContentType();
		boolean isReadAsUsual = element != null && ClassUtil.isJDKClass(element.getRawClass())
				&& findContentDeserializer(annotated) == null;
		return isReadAsUsual ? null : super.findContentSerializer(annotated);
	}

	/**
	 * Returns whether Jackson reads a text, a number or a date in its usual way. A class
	 * of the application may have a creator that undoes what its serializer does.
	 */
	private boolean isReadAsUsual(Annotated annotated) {
		return ClassUtil.isJDKClass(annotated.getRawType()) && findDeserializer(annotated) == null
				&& findDeserializationConverter(annotated) == null;
	}

}
