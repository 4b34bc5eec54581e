package dev.nomadacl.batch.file;

import static dev.nomadacl.batch.file.Sheets.assertClean;
import static dev.nomadacl.batch.file.Sheets.assertFault;
import static dev.nomadacl.batch.file.Sheets.assertTooLarge;
import static dev.nomadacl.batch.file.Sheets.read;
import static dev.nomadacl.batch.file.Sheets.request;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.writer.CsvWriter;
import dev.nomadacl.change.Fault;
import dev.nomadacl.change.Limits;
import dev.nomadacl.change.TokenRequest;
import dev.nomadacl.text.Formulas;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.charset.Charset;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DelimitedTextTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "name,policies,ttl\nzoë,\"web,db\",8h",
                "\ufeffName;Policies;TTL\r\nzoë;web, db;8h\r\n;;\r\n",
                "name\tpolicies\tttl\rzoë\tweb;db\t8h\r",
                "Lifetime, Token Name*, Policy (one or more)\n8h, zoë\u00a0, \"web db web\" \n",
                "name,policies,ttl,\nzoë,web db,8h,\nname,policies,ttl,\n"
            })
    void readsEveryDialect(String text) {
        assertClean(read(text), request(2, "zoë", "8h", "web", "db"));
    }

    @Test
    void readsTheTemplate() {
        TokenSheet sheet = read(TokenFile.template());
        assertThat(sheet.faults()).isEmpty();
        assertThat(sheet.warnings()).isEmpty();
        assertThat(sheet.literalNames()).isFalse();
        assertThat(sheet.rows())
                .first()
                .isEqualTo(new TokenRequest(
                        2,
                        "ci-runner-{n}",
                        "client",
                        List.of("readonly", "deploy"),
                        List.of(),
                        "8h",
                        "false",
                        "",
                        "3",
                        "platform",
                        "Build agents"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void readsUnicodeByItsMark(String charset) {
        byte[] content = "\ufeffname\tttl\nzoë\t1h".getBytes(Charset.forName(charset));
        assertClean(TokenFile.read(content), request(2, "zoë", "1h"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"windows-1252", "UTF-16LE", "UTF-32"})
    void refusesOtherEncodings(String charset) {
        TokenSheet sheet = TokenFile.read("name\nzoë\n".getBytes(Charset.forName(charset)));
        assertFault(sheet, null, null, "not UTF-8", "CSV UTF-8");
        assertThat(sheet.rows()).isEmpty();
    }

    @Test
    void countsPhysicalLinesPastTitlesAndGaps() {
        assertClean(
                read("[Draft] tokens\nOwner:;ops\n\nname;policies;ttl\n\"two\nlines\";web;1h\n\nlast;web"),
                request(5, "two\nlines", "1h", "web"),
                request(8, "last", "", "web"));
    }

    @Test
    void warnsOfWhatItIgnoresOrDoubts() {
        TokenSheet sheet = read("a,b,c,d\n,name,Title,Account,owner\n1,ci,x,y,ops\n,End of list");
        assertThat(sheet.faults()).isEmpty();
        assertThat(sheet.warnings())
                .containsExactly(
                        "The column “Title” is ignored.",
                        "The column “Account” is ignored.",
                        "Line 1 is above the header, and is ignored.",
                        "Column 1 has no title, and is ignored.",
                        "Line 4 has only one value, and is read as a token.");
    }

    @Test
    void refusesAMisspeltColumnOnlyIfTheRealOneIsMissing() {
        assertFault(read("name,polcies\nci,web"), 1, "policies", "“polcies”", "“policies”");
        assertThat(read("name,ttl,tll\nci,1h,x").faults()).isEmpty();
    }

    @Test
    void pointsToTheColumnThatMayHoldTheNames() {
        assertFault(read("Runner,policy,ttl\nci,web,1h"), 1, "name", "“Runner”");
        assertFault(read("nmae,policy,ttl\nci,web,1h"), 1, "name", "did you mean");
    }

    @Test
    void refusesARepeatedColumn() {
        assertFault(read("name,ttl,Lifetime\nci,1h,2h"), 1, "ttl", "twice", "“Lifetime”");
    }

    @Test
    void doesNotTakeATotalForAToken() {
        TokenSheet sheet = read("name,type,count\ntotal,client,12.0\nci,,1.000\nTotal,,1012");
        assertFault(sheet, 4, null, "looks like a total");
        assertThat(sheet.rows()).extracting(TokenRequest::count).containsExactly("12", "1.000");
    }

    @Test
    void readsInsideAMarkdownFence() {
        assertClean(read("```csv\r\nname,ttl\r\nci,1h\r\n```\r\n"), request(3, "ci", "1h"));
    }

    @Test
    void neverShiftsCells() {
        TokenSheet sheet = read("name,policies,owner\na,web,db,ops\nb,web,db,\nc,web,\n");
        assertThat(sheet.faults()).extracting(Fault::row).containsExactly(2, 3);
        assertThat(sheet.rows()).containsExactly(request(4, "c", "", "web"));
        assertFault(read("name,policies,\na,web,db"), 2, null, "more cells");
    }

    @ParameterizedTest
    @ValueSource(strings = {"\"b,1h\nc,1h\n", "\"b,1h\n\"c\",1h\n", "\"b\"x,1h"})
    void keepsTheRowsBeforeAnUnclosedQuote(String rest) {
        TokenSheet sheet = read("name,ttl\na,1h\n\n" + rest);
        assertFault(sheet, 4, null, "quote is not closed");
        assertThat(sheet.rows()).containsExactly(request(2, "a", "1h"));
    }

    @Test
    void saysWhenThereIsNothingToRead() {
        assertFault(read(" \n"), null, null, "empty");
        assertFault(read("name,ttl\n"), null, null, "no rows");
        assertFault(read("ci,client,policy,1h\n"), null, null, "No header", "name, type");
    }

    @Test
    void neverDropsAnExpiry() {
        assertFault(read("name,Expiry date\nci,2031-05-01"), 1, "ttl", "“Expiry date”", "lifetime");
        assertFault(read("name,ttl,expires\na,1h,2031-05-01\nb,,2031-05-01"), 3, "ttl", "expiry date");
    }

    @Test
    void refusesASecretsDownloadWithoutEchoingIt() {
        TokenSheet sheet = read("name,accessorId,secretId,expiresAt,marker\nmarker,marker,marker,,");
        assertFault(sheet, null, null, "download of secrets");
        assertThat(sheet.toString()).doesNotContain("marker");
    }

    @Property(seed = "4", tries = 300)
    void readsAnExportBackExactly(
            @ForAll @StringLength(max = 6) @Chars({'=', '\'', ' ', '"', ',', ';', '\t', '\n', '\r', 'é', '#'})
                    String name)
            throws IOException {
        StringWriter text = new StringWriter();
        text.write("accessorId,name,type,policies,roles,global,region,ttl,createdAt,expiresAt,creator,owner,note\n");
        try (CsvWriter csv = CsvWriter.builder().build(text)) {
            csv.writeRecord(
                    "id", Formulas.defuse(name), "", "'-web db", "", "", "eu", "never", "then", "", "ops", "", "");
        }
        TokenSheet sheet = read(text.toString());
        assertClean(
                sheet, new TokenRequest(2, name, "", List.of("-web", "db"), List.of(), "never", "", "eu", "", "", ""));
        assertThat(sheet.literalNames()).isTrue();
    }

    @Property(seed = "5", tries = 1000)
    void anyTextGivesRowsOrFaults(
            @ForAll @StringLength(max = 12) @Chars({'"', ',', ';', ' ', '\n', '\r', 'a', '\0'}) String rest) {
        TokenSheet sheet = read("name,ttl\n" + rest);
        assertThat(sheet.rows().size() + sheet.faults().size()).isPositive();
    }

    @Test
    void holdsItsLimits() {
        String full = "name,ttl\n" + "ci,1h\n".repeat(Limits.TOKENS_PER_BATCH);
        assertThat(read(full).rows()).hasSize(Limits.TOKENS_PER_BATCH);
        assertTooLarge((full + "ci,1h").getBytes(UTF_8), "50,000 rows");
        assertTooLarge(new byte[Limits.REQUEST_BYTES + 1], "10 MB");
        assertTooLarge(",".repeat(1_000).getBytes(UTF_8), "1,000 columns");
        assertThat(read("name\n" + "a,b\n".repeat(500)).faults())
                .hasSize(201)
                .last()
                .extracting(Fault::message)
                .isEqualTo("Only the first 200 of 500 faults are shown.");
    }
}
