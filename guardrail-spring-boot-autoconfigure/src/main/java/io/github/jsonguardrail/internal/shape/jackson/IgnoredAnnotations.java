package io.github.jsonguardrail.internal.shape.jackson;

import java.util.List;
import java.util.stream.Stream;

/**
 * What a type declares that would have no effect. Each sentence names the member and the
 * remedy.
 *
 * @param verbatim each {@code @Verbatim} that would check nothing
 * @param constraints the constraints that no validator would check
 * @param jackson3 the annotations and classes of Jackson 3, which Jackson 2 does not know
 */
public record IgnoredAnnotations(List<String> verbatim, List<String> constraints, List<String> jackson3) {

	static final IgnoredAnnotations NONE = new IgnoredAnnotations(List.of(), List.of(), List.of());

	public List<String> all() {
		return Stream.of(this.verbatim, this.constraints, this.jackson3).flatMap(List::stream).toList();
	}

}
