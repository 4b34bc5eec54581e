package dev.nomadacl.text;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FormulasTest {
    @ParameterizedTest
    @ValueSource(strings = {"=1+1", "+1", "-1", "@SUM(A1)", "  =1", "\tx", "\rx", "'=1"})
    void defusesWhatASpreadsheetWouldRun(String cell) {
        assertThat(Formulas.defuse(cell)).isEqualTo("'" + cell);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "ci-runner", "a=b", "'quoted'", " indented"})
    void leavesOtherTextAlone(String cell) {
        assertThat(Formulas.defuse(cell)).isEqualTo(cell);
        assertThat(Formulas.restore(cell)).isEqualTo(cell);
    }

    @Property(seed = "3", tries = 1000)
    void restoresExactly(@ForAll @StringLength(max = 5) @Chars({'\'', '=', '-', ' ', '\t', '\n', 'a'}) String cell) {
        String defused = Formulas.defuse(cell);
        assertThat(defused).doesNotMatch("(?s)(\\t| *[=-]).*");
        assertThat(Formulas.restore(defused)).isEqualTo(cell);
    }
}
