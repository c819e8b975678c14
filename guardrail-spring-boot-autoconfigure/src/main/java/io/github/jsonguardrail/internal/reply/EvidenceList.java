package io.github.jsonguardrail.internal.reply;

import java.util.AbstractList;
import java.util.List;
import java.util.RandomAccess;

import io.github.jsonguardrail.Evidence;

/**
 * The evidence of one answer. It can have millions of pieces, so each is made only when
 * it is asked for.
 */
final class EvidenceList extends AbstractList<Evidence> implements RandomAccess {

	private final List<Citation> citations;

	EvidenceList(List<Citation> citations) {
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

}
