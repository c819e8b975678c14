package io.github.jsonguardrail;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks the parameters of an AI service method that hold the document to answer from.
 * {@link Verbatim} values must then be in those arguments, in a tool result of the same
 * call or in a retrieved segment. An example in the prompt's template, or an earlier
 * document in chat memory, proves nothing.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.PARAMETER)
public @interface Source {

}
