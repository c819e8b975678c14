package io.github.jsonguardrail.manual;

import java.util.ArrayList;
import java.util.List;

import dev.langchain4j.data.document.Document;
import dev.langchain4j.data.document.DocumentSplitter;
import dev.langchain4j.data.segment.TextSegment;
import io.github.jsonguardrail.Checked;
import io.github.jsonguardrail.Source;
import io.github.jsonguardrail.Verbatim;

/**
 * A recipe to copy: finds the duties in a contract that is too long for one request. It
 * reads windows of several segments, each of which shares one with the next. A duty that
 * two windows found is known by its passage, and is kept once.
 *
 * @param reader the AI service that reads one window
 * @param splitter one without overlap, such as
 * {@code DocumentSplitters.recursive(1000, 0)}
 * @param segmentsPerWindow 2 or more
 */
record LongDocuments(DutyReader reader, DocumentSplitter splitter, int segmentsPerWindow) {

	List<Located> read(String text) {
		List<Integer> cuts = cutsOf(text);
		int last = cuts.size() - 1;
		List<Located> all = new ArrayList<>();
		for (int from = 0, to = 0; to < last; from = to - 1) {
			to = Math.min(from + this.segmentsPerWindow, last);
			List<Located> found = readWindow(text, cuts.get(from), cuts.get(to));
			// A window's edge may cut a passage short, so the longer of two is kept.
			found.removeIf((now) -> all.stream().anyMatch((old) -> old.isSameAs(now) && old.length() >= now.length()));
			all.removeIf((old) -> found.stream().anyMatch(old::isSameAs));
			all.addAll(found);
		}
		return all;
	}

	/**
	 * LangChain4j's splitters rewrite white space, so a segment is not a substring of its
	 * document. Only the places of the cuts are taken from the splitter.
	 */
	private List<Integer> cutsOf(String text) {
		List<Integer> cuts = new ArrayList<>(List.of(0));
		int position = 0;
		for (TextSegment segment : this.splitter.split(Document.from(text))) {
			for (String word : segment.text().split("\\s+", -1)) {
				position = text.indexOf(word, position) + word.length();
			}
			cuts.add(position);
		}
		return cuts;
	}

	private List<Located> readWindow(String text, int start, int end) {
		Checked<List<Duty>> duties = this.reader.read(text.substring(start, end));
		List<Located> found = new ArrayList<>();
		for (Duty duty : duties.value()) {
			String path = "$[" + found.size() + "]";
			boolean doubted = duties.doubts()
				.stream()
				.anyMatch((doubt) -> doubt.path().equals("$") || doubt.path().startsWith(path));
			found.add(duties.evidence()
				.stream()
				.filter((passage) -> passage.path().equals(path + ".quote"))
				.map((passage) -> new Located(duty, start + passage.start(), start + passage.end(), doubted))
				.findFirst()
				.orElse(new Located(duty, -1, -1, true)));
		}
		return found;
	}

	record Duty(String party, @Verbatim String quote) {
	}

	interface DutyReader {

		Checked<List<Duty>> read(@Source String text);

	}

	/**
	 * A duty with its passage in the whole document. Both offsets are -1 where its
	 * quotation was not found.
	 */
	record Located(Duty duty, int start, int end, boolean needsReview) {

		boolean isSameAs(Located other) {
			return (this.start < 0) ? this.duty.equals(other.duty) : this.start < other.end && other.start < this.end;
		}

		int length() {
			return this.end - this.start;
		}

	}

}
