package io.github.jsonguardrail.support;

import java.lang.reflect.Type;
import java.util.List;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.core.type.TypeReference;
import org.jspecify.annotations.Nullable;

/**
 * Small output types that many tests share.
 */
public final class Types {

	public static final Type CITIES = new TypeReference<List<City>>() {
	}.getType();

	public static final Type WORDS = new TypeReference<List<String>>() {
	}.getType();

	public static final Type NUMBERS = new TypeReference<List<Integer>>() {
	}.getType();

	private Types() {
	}

	public record City(String name) {
	}

	public record Note(String text) {
	}

	public record Stock(int count) {
	}

	public record Tags(List<String> tags) {
	}

	public enum Level {

		LOW, HIGH

	}

	public record Ticket(Level level) {
	}

	public record Item(int id) {
	}

	public record Order(int id, List<Item> items) {
	}

	public record Contact(String name, @Nullable String phone) {
	}

	public record Page<T>(List<T> items, int total) {
	}

	public record Tree(String label, List<Tree> children) {
	}

	@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
	@JsonSubTypes({ @JsonSubTypes.Type(value = Circle.class, name = "circle"),
			@JsonSubTypes.Type(value = Square.class, name = "square") })
	public sealed interface Figure {

	}

	public record Circle(double radius) implements Figure {
	}

	public record Square(double side) implements Figure {
	}

}
