package io.github.jsonguardrail;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks the parameters of an AI service method that hold the document to answer from. The
 * answer's {@link Verbatim} values must then be in those arguments, or in a tool result
 * of the same call. The other arguments, retrieved segments and earlier turns prove
 * nothing. A tool's arguments may also quote earlier turns.
 * <p>
 * Without this annotation, each argument that reaches the prompt counts. A template's own
 * words never do.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.PARAMETER)
public @interface Source {

}
