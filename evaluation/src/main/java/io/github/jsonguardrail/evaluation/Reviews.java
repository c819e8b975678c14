package io.github.jsonguardrail.evaluation;

import java.nio.file.Path;
import java.util.List;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.jsonguardrail.Example;

/**
 * The reviewed tasks of a contender that shows examples.
 *
 * @param instruction the system message
 * @param examples the tasks that may be shown
 * @param calibration the tasks to calibrate a threshold on, or none for no threshold
 * @param errorRate the share of unmarked answers that may be wrong
 * @param report the file to write the calibration's report to
 */
record Reviews(String instruction, List<Example<JsonNode>> examples, List<Example<JsonNode>> calibration,
		double errorRate, Path report) {
}
