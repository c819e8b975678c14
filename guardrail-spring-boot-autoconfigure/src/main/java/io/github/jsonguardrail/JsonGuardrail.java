package io.github.jsonguardrail;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Declares an output, as an entry under {@code guardrail.outputs} does. It goes on:
 * <ul>
 * <li>an output type, which may be an enum;</li>
 * <li>an AI service method, for its return type, or for {@link #type()} where the method
 * returns text or a stream;</li>
 * <li>an AI service interface, for each method that returns an object, a collection, a
 * map or an {@code Optional}.</li>
 * </ul>
 *
 * <p>
 * On a {@code @Tool} method it declares no output. It has that tool's arguments checked,
 * as {@code guardrail.tools.enabled} does for all. There, {@code repair},
 * {@code maxAttempts}, {@code reprompt}, {@code maxLength} and {@code maxDepth} apply,
 * and beat the properties under {@code guardrail.tools}.
 * <p>
 * Properties under {@code guardrail.outputs.<name>} beat these attributes, and these beat
 * {@code guardrail.defaults}. Some attributes are arrays only so that they can be left
 * unset. Give them one value: {@code @JsonGuardrail(strict = true, maxAttempts = 2)}.
 */
@Target({ ElementType.TYPE, ElementType.METHOD })
@Retention(RetentionPolicy.RUNTIME)
@Documented
public @interface JsonGuardrail {

	/**
	 * The output's name. By default it is the type's simple name in kebab case:
	 * {@code line-item}, or {@code line-item-list} for a list of them. A boolean, number
	 * or date is named after its method, as in {@code spam-filter-is-spam}.
	 * @return the name
	 */
	String name() default "";

	/**
	 * The type that the text of a {@code String} or streaming method must bind to.
	 * @return the type
	 */
	Class<?> type() default void.class;

	/**
	 * The number of rejected replies at which a call fails.
	 * @return one value, or none
	 */
	int[] maxAttempts() default {};

	/**
	 * The failure message.
	 * @return the message
	 */
	String message() default "";

	/**
	 * The reprompt, which may use <code>{{problems}}</code>, <code>{{format}}</code> and
	 * <code>{{type}}</code>.
	 * @return the template
	 */
	String reprompt() default "";

	/**
	 * Whether each property that is not nullable and has no default must be there, in its
	 * own JSON type.
	 * @return one value, or none
	 */
	boolean[] strict() default {};

	/**
	 * Whether to mend syntax slips that have exactly one reading.
	 * @return one value, or none
	 */
	boolean[] repair() default {};

	/**
	 * What to do when the model stops at its token limit.
	 * @return one value, or none
	 */
	OnTruncation[] onTruncation() default {};

	/**
	 * The most characters in a reply.
	 * @return one value, or none
	 */
	int[] maxLength() default {};

	/**
	 * The deepest nesting in a reply.
	 * @return one value, or none
	 */
	int[] maxDepth() default {};

	/**
	 * Whether to attach the guardrail to AI services. The bean is made either way.
	 * @return one value, or none
	 */
	boolean[] attach() default {};

}
