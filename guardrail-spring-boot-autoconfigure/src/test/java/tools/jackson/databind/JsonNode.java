package tools.jackson.databind;

/**
 * Stands in for Jackson 3's class, which is recognised by its package.
 */
public abstract class JsonNode {

}
