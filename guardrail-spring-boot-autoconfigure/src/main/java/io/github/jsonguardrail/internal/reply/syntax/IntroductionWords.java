package io.github.jsonguardrail.internal.reply.syntax;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

import io.github.jsonguardrail.internal.json.Chars;
import org.jspecify.annotations.Nullable;

/**
 * The words that {@link Introductions} knows, in lower case. A row has one language, and
 * an underscore stands for a space. A word that is missing here costs a reprompt, and
 * never gives a wrong value.
 */
enum IntroductionWords {

	/** Says that what it describes replaces what came before. */
	FINAL('F', """
			final definitive correct corrected revised updated fixed amended right_answer right_one right_json
			endgültig endgültige endgültiges finale finales korrekt korrekte korrektes richtig richtige richtiges
			korrigiert korrigierte korrigiertes endergebnis
			définitive définitif correcte corrigé corrigée bonne_réponse
			definitiva definitivo correcta correcto corregida corregido
			correta correto corrigida corrigido
			corretta corretto
			definitief definitieve juiste gecorrigeerd gecorrigeerde eindantwoord
			slutligt slutgiltigt endelig endeligt rätt_svar riktig_svar
			ostateczna ostateczny poprawna poprawny poprawiona poprawiony
			nihai son_cevap son_yanıt doğru düzeltilmiş
			jawaban_akhir hasil_akhir yang_benar cuối_cùng
			окончательный итоговый финальный правильный верный исправленный остаточна правильна
			النهائية النهائي الصحيحة الصحيح अंतिम सही
			最终 最終 正确 正確 正しい 正しくは 正解 修正后 修正後 更正后 更正後 訂正後 修正版 최종 올바른 수정된
			"""),

	/** Takes back the answer before it. */
	RETRACTION('R', """
			correction actually wait no_wait oops whoops sorry i'm_sorry apologies my_apologies i_apologize i_mean
			i_meant or_rather scratch_that ignore_that disregard_that on_second_thought on_second_thoughts make_that
			my_mistake my_bad i_made_a_mistake i_made_an_error i_was_wrong that's_wrong that_is_wrong that_was_wrong
			that's_incorrect that_is_incorrect that_was_incorrect that's_not_right that_is_not_right that's_not_correct
			that_is_not_correct that_was_a_mistake let_me_correct let's_correct let_me_fix let's_fix let_me_revise
			let_me_try_again let's_try_again no,_it_is no,_it's no,_it_should_be
			korrektur berichtigung entschuldigung ich_meinte
			rectification pardon désolé je_voulais_dire
			corrección perdón quise_decir mejor_dicho
			correção desculpe quis_dizer
			correzione scusa anzi
			correctie rättelse rettelse poprawka korekta düzeltme koreksi ralat đính_chính
			исправление поправка извините виправлення تصحيح सुधार
			更正 纠正 糾正 修正 訂正 订正 抱歉 不对 我错了 すみません 間違えました 정정 수정
			"""),

	/** Leads up to a value, as a colon does. */
	VERB('v', """
			is are be becomes it's that's ist lautet est es é è er är to_jest adalah là هي هو है 是 为 為 は 은 는
			"""),

	/** Points to what comes next. */
	POINTER('p', """
			here here's below follows following hier voici aquí aqui ecco oto işte berikut вот 以下 如下 다음
			"""),

	/** Adds nothing that could change what the other words mean. */
	FILLER('f', """
			the a an my our this that it i so thus hence therefore then now and but well ok okay oh hmm indeed really
			should will must as in with to of give provide answer answers json result results output response reply
			version solution object list array value one verdict decision choice classification label extraction data
			reasoning calculation calculated numerical complete full valid json_format json_structure formatting
			for_the_confusion for_the_mistake for_the_error about_that myself
			die das der meine mein also antwort ergebnis ausgabe lösung fassung
			la le ma mon donc réponse résultat sortie
			el mi está respuesta resultado salida versión
			o minha resposta versão
			il mia risposta risultato versione
			het de mijn antwoord resultaat svar resultat odpowiedź wynik cevap yanıt sonuç jawaban câu_trả_lời đáp_án
			kết_quả мой итак ответ результат вариант відповідь الإجابة الجواب النتيجة उत्तर
			的 我 所以 因此 应该 应 答案 结果 結果 回答 输出 版本 答え 出力 的な の が です 답 답변 정답 결과
			"""),

	/** Is harmless in "the final JSON would be", and not in "for Peru, it would be". */
	CONDITIONAL('w', "would wäre serait sería seria sarebbe"),

	/** Makes its sentence a supposition or an example. */
	HEDGE('h', """
			if unless had were when whether suppose supposing assume assuming imagine hypothetically hypothetical
			otherwise alternatively alternative another or maybe perhaps possibly might could example examples e.g.
			instance sample template placeholder illustration illustrate
			wenn falls beispiel beispielsweise z.b. oder vielleicht
			si exemple ou sinon ejemplo se exemplo caso esempio
			voorbeeld bijvoorbeeld exempel eksempel jeśli przykład eğer örneğin örnek jika contoh nếu ví_dụ
			если например пример или якщо наприклад إذا مثال अगर यदि उदाहरण
			如果 假如 假设 若 或 例 比如 もし 場合 만약 예시 예를
			""");

	private static final int LONGEST = 24;

	private static final Map<String, IntroductionWords> BY_SPELLING = new HashMap<>();

	static {
		for (IntroductionWords kind : values()) {
			kind.spellings.lines()
				.flatMap((row) -> Arrays.stream(row.split(" ")))
				.forEach((spelling) -> BY_SPELLING.put(spelling.replace('_', ' '), kind));
		}
	}

	private final char symbol;

	private final String spellings;

	IntroductionWords(char symbol, String spellings) {
		this.symbol = symbol;
		this.spellings = spellings;
	}

	/** Returns the longest known word or phrase that starts at an index. */
	static @Nullable Match at(String text, int start) {
		if (isInsideWord(text, start)) {
			return null;
		}
		for (int end = Math.min(text.length(), start + LONGEST); end > start; end--) {
			IntroductionWords kind = isInsideWord(text, end) ? null : BY_SPELLING.get(text.substring(start, end));
			if (kind != null) {
				return new Match(kind.symbol, end);
			}
		}
		return null;
	}

	private static boolean isInsideWord(String text, int index) {
		return Chars.isInSpacedScript(Chars.at(text, index - 1)) && Chars.isInSpacedScript(Chars.at(text, index));
	}

	/**
	 * A known word in a text.
	 *
	 * @param symbol the letter that stands for its kind
	 * @param end the index after it
	 */
	record Match(char symbol, int end) {
	}

}
