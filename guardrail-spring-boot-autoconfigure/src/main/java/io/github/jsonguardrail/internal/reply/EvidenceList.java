package io.github.jsonguardrail.internal.reply;

import java.util.AbstractList;
import java.util.Iterator;
import java.util.List;
import java.util.RandomAccess;

import com.fasterxml.jackson.annotation.JsonValue;
import io.github.jsonguardrail.Evidence;

/**
 * The evidence of one answer. Java code sees each whole source. Jackson 2 and 3 write
 * that of an argument, and of any other source the passage alone.
 */
public final class EvidenceList extends AbstractList<Evidence> implements RandomAccess {

	private final List<Citation> citations;

	public EvidenceList(List<Citation> citations) {
		this.citations = List.copyOf(citations);
	}

	@Override
	public Evidence get(int index) {
		return this.citations.get(index).toEvidence();
	}

	@Override
	public int size() {
		return this.citations.size();
	}

	/** Returns the evidence as it is written as JSON. */
	@JsonValue
	public Iterator<Evidence> published() {
		return this.citations.stream().map(Citation::toPublishedEvidence).iterator();
	}

}
