package dev.nomadacl;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nomadacl.audit.Actor;
import dev.nomadacl.audit.Attribution;
import dev.nomadacl.audit.Entry;
import dev.nomadacl.audit.Failure;
import dev.nomadacl.audit.Source;
import dev.nomadacl.audit.Target;
import dev.nomadacl.audit.proof.ChainCheck;
import dev.nomadacl.audit.proof.Pem;
import dev.nomadacl.testing.Events;
import dev.nomadacl.testing.Rig;
import dev.nomadacl.text.Hashes;
import dev.nomadacl.text.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class VerifyCommandTest {
    private static final String ODD = "nul\0 half\ud83d pair😀 \"quoted\" back\\slash\nline\u2028 é\u001f";
    private static final String HASH = "\"hash\":\"[0-9a-f]{64}\"}$";

    @TempDir
    static Path folder;

    private static List<String> lines = List.of();
    private static String pem = "";
    private static int odd;

    @BeforeAll
    static void export() {
        Rig rig = Rig.shared();
        Events.write(
                rig.console(),
                4,
                n -> Entry.success("test.odd", new Attribution(Source.API, new Actor(null, ODD, ODD), null, null))
                        .on(new Target("token", ODD, ODD, ODD))
                        .because(ODD)
                        .with(Map.of("text", ODD))
                        .failing(Failure.of(ODD)));
        lines = rig.api()
                .get("/audit/export?format=jsonl")
                .expect(200)
                .text()
                .lines()
                .toList();
        pem = rig.api().get("/audit/public-key").expect(200).text();
        odd = IntStream.range(0, lines.size())
                .filter(i -> lines.get(i).contains("test.odd"))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void aWholeExportPassesAndNamesItsCheckpoint() throws IOException {
        JsonNode last = Json.MAPPER.readTree(lines.get(lines.size() - 1));

        assertThat(verify(0, lines, pem))
                .contains("checkpoint " + lines.size() + " of "
                        + Instant.parse(last.path("time").asString()));
    }

    @Test
    void oddTextIsExportedAsJsonAndVerifiesInTheDatabase() {
        assertThat(Json.MAPPER.readTree(lines.get(odd)).path("reason").asString())
                .isEqualTo(ODD.replace('\0', '\ufffd').replace("half\ud83d", "half\ufffd"));
        assertThat(lines.get(odd)).contains("\\nline\u2028 é\\u001F\"", "😀");
        assertThat(Events.verify(Rig.shared().api()).path("valid").asBoolean()).isTrue();
    }

    @Test
    void theDocumentedRecipeChecksHashesAndSignature() throws GeneralSecurityException {
        assertThat(rehashed(lines)).isEqualTo(lines);

        String last = lines.get(lines.size() - 1);
        String previousHash =
                Json.MAPPER.readTree(lines.get(lines.size() - 2)).path("hash").asString();
        String hex = Json.MAPPER.readTree(last).at("/after/signature").asString();
        Signature signature = Signature.getInstance("Ed25519");
        signature.initVerify(Pem.publicKey(pem));
        signature.update((previousHash + last.replace(hex, "").replaceFirst(HASH, "\"hash\":\"\"}")).getBytes(UTF_8));
        assertThat(signature.verify(HexFormat.of().parseHex(hex))).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\"outcome\":\"failure\"",
                "\"outcome\":\"success\",\"extra\":1",
                "\"outcome\":\"denied\",\"outcome\":\"success\""
            })
    void aChangedExtraOrDuplicateFieldIsNamed(String forged) throws IOException {
        assertFirstBad(odd + 1, copy -> copy.set(odd, copy.get(odd).replace("\"outcome\":\"success\"", forged)));
    }

    @Test
    void aFieldAfterTheHashIsNamed() throws IOException {
        assertFirstBad(odd + 1, copy -> copy.set(odd, copy.get(odd).replaceFirst("}$", ",\"reason\":\"approved\"}")));
    }

    @Test
    void removedSwappedAndRepeatedEventsAreNamed() throws IOException {
        assertFirstBad(1, copy -> copy.remove(0));
        assertFirstBad(odd + 1, copy -> copy.remove(odd));
        assertFirstBad(odd + 1, copy -> Collections.swap(copy, odd, odd + 1));
        assertFirstBad(odd + 2, copy -> copy.add(odd, copy.get(odd)));
    }

    @Test
    void theExportOfALaterPeriodSaysWhereItStarts() throws IOException {
        assertThat(verify(1, lines.subList(odd, lines.size()), pem))
                .contains("starts at event " + (odd + 1) + ", not 1", "filtered");
    }

    @Test
    void aCutOffTailIsNamed() throws IOException {
        assertFirstBad(odd + 3, copy -> copy.subList(odd + 2, copy.size()).clear());
        assertFirstBad(1, List::clear);
        assertThat(verify(1, lines, pem, "--at-least", String.valueOf(lines.size() + 1)))
                .contains("short of");
    }

    @Test
    void workingOutTheHashesAgainDoesNotHideAChange() throws IOException {
        for (int changed : List.of(odd, lines.size() - 1)) {
            List<String> copy = new ArrayList<>(lines);
            copy.set(changed, copy.get(changed).replaceFirst("\"time\":\"2", "\"time\":\"1"));

            assertThat(verify(1, rehashed(copy), pem)).contains("signature");
        }
    }

    @Test
    void anotherKeyProvesNothing() throws Exception {
        byte[] other = KeyPairGenerator.getInstance("Ed25519")
                .generateKeyPair()
                .getPublic()
                .getEncoded();

        assertThat(verify(
                        1,
                        lines,
                        pem.replaceFirst("(?m)^M.*", Base64.getEncoder().encodeToString(other))))
                .contains("First bad event: 1.", "not signed by this key");
        assertThatThrownBy(() -> verify(1, lines, "no key"))
                .isInstanceOf(CannotStart.class)
                .hasMessageContaining("--public-key");
    }

    @Test
    void noChangedBitGoesUnnoticed() throws GeneralSecurityException {
        Random random = new Random(1);
        byte[] first = lines.get(0).getBytes(UTF_8);
        for (int at = 0; at < first.length; at++) {
            byte[] damaged = first.clone();
            damaged[at] ^= (byte) (1 << random.nextInt(8));
            ChainCheck alone = new ChainCheck(Pem.publicKey(pem));
            alone.accept(damaged);

            assertThat(alone.end(0).firstBadSeq()).as("byte %d", at).isEqualTo(1);
        }
    }

    private static List<String> rehashed(List<String> original) {
        List<String> result = new ArrayList<>();
        String hash = "";
        for (String line : original) {
            hash = Hashes.sha256(hash + line.replaceFirst(HASH, "\"hash\":\"\"}"));
            result.add(line.replaceFirst(HASH, "\"hash\":\"" + hash + "\"}"));
        }
        return result;
    }

    private static void assertFirstBad(int seq, Consumer<List<String>> tampering) throws IOException {
        List<String> copy = new ArrayList<>(lines);
        tampering.accept(copy);
        assertThat(verify(1, copy, pem)).contains("First bad event: " + seq + ".");
    }

    private static String verify(int exitCode, List<String> file, String key, String... more) throws IOException {
        List<String> arguments = new ArrayList<>(List.of(
                Files.write(folder.resolve("audit.jsonl"), file).toString(),
                "--public-key",
                Files.writeString(folder.resolve("key.pem"), key).toString()));
        arguments.addAll(List.of(more));
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        assertThat(VerifyCommand.run(arguments, new PrintStream(out, true, UTF_8)))
                .as("%s", out)
                .isEqualTo(exitCode);
        return out.toString(UTF_8);
    }
}
