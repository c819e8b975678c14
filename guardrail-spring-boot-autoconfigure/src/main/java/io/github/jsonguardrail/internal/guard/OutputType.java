package io.github.jsonguardrail.internal.guard;

import java.util.List;

import com.fasterxml.jackson.databind.JavaType;
import io.github.jsonguardrail.internal.reply.RequestedFormat;
import io.github.jsonguardrail.internal.shape.Format;
import io.github.jsonguardrail.internal.shape.jackson.BoundType;
import io.github.jsonguardrail.problem.Problem;
import org.jspecify.annotations.Nullable;

/** The part of a {@link Guard} that describes its type. */
public interface OutputType {

	Settings settings();

	JavaType type();

	String typeName();

	BoundType bound();

	Format format();

	Pipeline pipeline();

	boolean isInstance(@Nullable Object value);

	RequestedFormat requestedByReprompt();

	String summarize(List<Problem> problems);

}
