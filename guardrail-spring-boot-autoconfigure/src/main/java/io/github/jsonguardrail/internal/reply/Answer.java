package io.github.jsonguardrail.internal.reply;

/**
 * The value that a reply gives.
 *
 * @param json the value as valid JSON, without anything around it
 * @param repaired whether it took repair to get there
 */
record Answer(String json, boolean repaired) {
}
