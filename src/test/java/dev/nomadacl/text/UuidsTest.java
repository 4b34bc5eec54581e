package dev.nomadacl.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Locale;
import java.util.UUID;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class UuidsTest {
    @Property(seed = "4")
    void aUuidIsMaskedWhereverItStands(
            @ForAll("filler") String before, @ForAll("filler") String after, @ForAll long bits, @ForAll boolean upper) {
        String secret = new UUID(bits, ~bits * 31).toString();
        String text = before + (upper ? secret.toUpperCase(Locale.ROOT) : secret) + after;
        assertThat(Uuids.in(text)).containsExactly(secret);
        assertThat(Uuids.mask(text)).isEqualTo(before + Uuids.MASK + after);
        assertThat(Uuids.mask(text, secret::equals)).isEqualTo(text);
    }

    @Property(seed = "4")
    void maskingJsonMasksItsTextAndLeavesItsEscapes(@ForAll("nearUuids") String text) {
        assertThat(Json.read(Uuids.maskJson(Json.write(text), id -> false), String.class))
                .isEqualTo(Uuids.mask(text));
    }

    @Property(seed = "4")
    void findsWhatAPatternFinds(@ForAll("nearUuids") String first, @ForAll("nearUuids") String second) {
        String text = first + "abcd1234-aaaa-bbbb-cccc-0123" + second;
        assertThat(Uuids.mask(text))
                .isEqualTo(text.replaceAll("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}", Uuids.MASK));
    }

    @Provide
    Arbitrary<String> nearUuids() {
        return Arbitraries.of("\f", "\b", "\1", "\\", "u", "$", "abcd", "123", "4", "-aaaa-bbbb-cccc-0123456789ab")
                .list()
                .ofMaxSize(8)
                .map(parts -> String.join("", parts));
    }

    @Provide
    Arbitrary<String> filler() {
        return Arbitraries.strings().withChars("-af0 z$\\\n").ofMaxLength(12);
    }
}
