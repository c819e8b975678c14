package io.github.jsonguardrail.evaluation;

import java.util.List;
import java.util.Optional;

import io.github.jsonguardrail.evaluation.Answers.Contact;
import io.github.jsonguardrail.evaluation.Answers.Person;
import io.github.jsonguardrail.evaluation.Answers.Score;
import io.github.jsonguardrail.evaluation.Answers.Topic;

/**
 * A way to get typed answers from a model, with a method for each kind of generated task.
 */
interface Contender {

	Person flat(String prompt);

	Record nested(String prompt);

	List<Score> list(String prompt);

	Topic constant(String prompt);

	Optional<Contact> optional(String prompt);

}
