package dev.nomadacl.nomad;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.AlphaChars;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.NotEmpty;
import org.springframework.util.PatternMatchUtils;

class ClaimsTest {

    @Property(seed = "1", tries = 200)
    void findsAReferenceButNotItsLikenessInAString(
            @ForAll @AlphaChars @NotEmpty String name, @ForAll @AlphaChars @Chars({' ', '.', '('}) String text) {
        String selector =
                "\"%s value.hidden\" in list.%s or `list.raw %s` in list.%s".formatted(text, name, text, name);

        assertThat(Claims.inSelector(selector)).containsExactly("list." + name);
    }

    @Property(seed = "1", tries = 200)
    void aTemplateMatchesWhateverItsClaimBecomes(@ForAll @AlphaChars String prefix, @ForAll String claim) {
        String template = prefix + "-${ value.team }-${auth_method_name}";

        assertThat(Claims.inTemplate(template)).containsExactly("value.team");
        assertThat(PatternMatchUtils.simpleMatch(Claims.asGlob(template), prefix + "-" + claim + "-corp"))
                .isTrue();
        assertThat(PatternMatchUtils.simpleMatch(Claims.asGlob(template), "_" + prefix + "-a-corp"))
                .isFalse();
    }
}
