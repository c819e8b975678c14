/**
 * Keeps held tool calls in the application's database, and carries out what a person
 * decides about them. Nothing else in the starter uses JDBC. Not public API.
 */
@NullMarked
package io.github.jsonguardrail.internal.spring.approval;

import org.jspecify.annotations.NullMarked;
