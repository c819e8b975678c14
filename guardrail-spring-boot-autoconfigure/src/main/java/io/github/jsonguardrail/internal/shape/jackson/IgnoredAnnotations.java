package io.github.jsonguardrail.internal.shape.jackson;

import java.util.List;
import java.util.stream.Stream;

/**
 * What a type declares that would have no effect. Each sentence names the member and the
 * remedy.
 *
 * @param constraints the constraints that no validator would check
 * @param jackson3 the annotations and classes of Jackson 3, which Jackson 2 does not know
 */
public record IgnoredAnnotations(List<String> constraints, List<String> jackson3) {

	public static final IgnoredAnnotations NONE = new IgnoredAnnotations(List.of(), List.of());

	public List<String> all() {
		return Stream.concat(this.constraints.stream(), this.jackson3.stream()).toList();
	}

}
