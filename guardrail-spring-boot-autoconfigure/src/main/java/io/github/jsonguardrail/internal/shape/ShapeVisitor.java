package io.github.jsonguardrail.internal.shape;

import java.io.IOException;

/**
 * Is shown each value of a JSON document by the {@link ShapeWalker}, in the order of the
 * text.
 */
@FunctionalInterface
public interface ShapeVisitor {

	/**
	 * Looks at a value, whether or not it fits its shape.
	 * @return whether to visit the values inside it
	 */
	boolean visit(Node node) throws IOException;

	/**
	 * Looks at a property that an object does not have, once the object has ended.
	 */
	default void visitAbsent(Node node) throws IOException {
	}

	/**
	 * Returns whether the walk may stop here.
	 */
	default boolean isDone() {
		return false;
	}

}
