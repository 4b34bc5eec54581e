package dev.nomadacl.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Set;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class QueryTest {
    private static final Set<String> KEYS = Set.of("policy", "downloaded-by");

    @Test
    void readsWordsPhrasesAndQualifiers() {
        assertThat(Query.parse("  ci-runner -old POLICY:read \"two words\" -downloaded-by:\"a b\" - svc:web", KEYS)
                        .terms())
                .containsExactly(
                        new Query.Term(false, "", "ci-runner"),
                        new Query.Term(true, "", "old"),
                        new Query.Term(false, "policy", "read"),
                        new Query.Term(false, "", "two words"),
                        new Query.Term(true, "downloaded-by", "a b"),
                        new Query.Term(false, "", "-"),
                        new Query.Term(false, "", "svc:web"));
    }

    @Test
    void refusesWhatWouldSilentlyMatchEverything() {
        assertThatThrownBy(() -> Query.parse("policy:", KEYS)).hasMessageContaining("Add a value");
        assertThatThrownBy(() -> Query.parse("-polcy:read", KEYS)).hasMessageContaining("Did you mean “policy”");
    }

    @Test
    void refusesPastItsLimits() {
        assertThatThrownBy(() -> Query.parse("x".repeat(2_001), KEYS)).hasMessageContaining("2,000 characters");
        assertThatThrownBy(() -> Query.parse("x ".repeat(51), KEYS)).hasMessageContaining("50 terms");
    }

    @Test
    void aFilterReplacesItsQualifierAndKeepsTheRest() {
        Query query = Query.parse("ci policy:a -policy:b", KEYS);
        assertThat(query.with("policy", "c d")).hasToString("ci -policy:b policy:\"c d\"");
        assertThat(query.without("policy").value("policy")).isNull();
    }

    @Property(seed = "1", tries = 2_000)
    void anyTermsAreReadBackAsWritten(@ForAll("terms") List<Query.Term> terms) {
        assertThat(Query.parse(new Query(terms).toString(), KEYS).terms()).isEqualTo(terms);
    }

    @Property(seed = "2", tries = 2_000)
    void anyTextIsReadOrRefusedWithAMessage(@ForAll("text") String text) {
        try {
            Query query = Query.parse(text, KEYS);
            assertThat(Query.parse(query.toString(), KEYS)).isEqualTo(query);
        } catch (BadInput refusal) {
            assertThat(refusal.getMessage()).isNotBlank();
        }
    }

    @Provide
    Arbitrary<String> text() {
        return Arbitraries.of("-", " ", "\"", "\\", ":", "policy", "a", "é", "\n", "<")
                .list()
                .ofMaxSize(12)
                .map(parts -> String.join("", parts));
    }

    @Provide
    Arbitrary<List<Query.Term>> terms() {
        return Combinators.combine(Arbitraries.of(true, false), Arbitraries.of("", "policy"), text())
                .as(Query.Term::new)
                .list()
                .ofMaxSize(5);
    }
}
