package dev.nomadacl.batch.file;

import static dev.nomadacl.batch.file.Sheets.assertClean;
import static dev.nomadacl.batch.file.Sheets.assertFault;
import static dev.nomadacl.batch.file.Sheets.assertTooLarge;
import static dev.nomadacl.batch.file.Sheets.request;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nomadacl.change.Limits;
import dev.nomadacl.change.TokenRequest;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.LocalDate;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.dhatim.fastexcel.VisibilityState;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WorkbookTest {
    private static final String HEADER = "<row><c t='str'><v>name</v></c><c t='str'><v>ttl</v></c></row>";

    @Test
    void readsCellsAsTheyAreShown() throws IOException {
        TokenSheet sheet = TokenFile.read(written(book -> {
            Worksheet tokens = book.newWorksheet("Tokens");
            tokens.value(0, 0, "Spring release");
            fill(tokens, 2, "Name", "Count", "Global", "TTL", "Note");
            tokens.value(4, 0, 7);
            tokens.style(4, 0).format("000").set();
            tokens.value(4, 1, 10.0);
            tokens.style(4, 1).format("[Red]0.0\" days\"").set();
            tokens.value(4, 2, true);
            tokens.value(4, 3, 1.5);
            tokens.style(4, 3).format("[h]:mm").set();
            tokens.value(4, 4, LocalDate.of(2031, 5, 1));
            tokens.style(4, 4).format("dd/mm/yyyy").set();
            tokens.value(5, 3, 17 / 24.0);
            tokens.style(5, 3).format("h:mm AM/PM").set();
            tokens.value(5, 4, 0.1 + 0.2);
        }));
        assertClean(
                sheet,
                new TokenRequest(5, "007", "", List.of(), List.of(), "36:00:00", "true", "", "10", "", "2031-05-01"),
                new TokenRequest(6, "", "", List.of(), List.of(), "5:00:00 PM", "", "", "", "", "0.3"));
    }

    @Test
    void findsTheOneVisibleSheetOfTokens() throws IOException {
        TokenSheet sheet = TokenFile.read(written(book -> {
            fill(book.newWorksheet("Help"), 0, "Fill in the last sheet");
            list(book.newWorksheet("Old"), "old").setVisibilityState(VisibilityState.HIDDEN);
            list(book.newWorksheet("New"), "new").hideRow(1);
        }));
        assertThat(sheet.rows()).containsExactly(request(2, "new", "1h"));
        assertThat(sheet.warnings())
                .containsExactly(
                        "The sheet “Help” has no header, and is ignored.",
                        "The hidden sheet “Old” is ignored.",
                        "The sheet has hidden rows, which are read like the others.");
    }

    @Test
    void doesNotChooseBetweenTwoLists() throws IOException {
        byte[] content = written(book -> {
            list(book.newWorksheet("East"), "a");
            list(book.newWorksheet("West"), "b");
        });
        assertFault(TokenFile.read(content), null, null, "“East” and “West”");
    }

    @Test
    void takesTheCachedValuesOfFormulas() throws IOException {
        String rows = """
                <row><c t='str'><f>"a"</f><v>a_x005F_b</v></c><c t='str'><f>""</f><v></v></c></row>
                <row><c t='str'><f>""</f><v></v></c></row>
                <row><c><f>1+1</f><v>2</v></c></row>""";
        assertClean(TokenFile.read(withRows(rows)), request(2, "a_b", ""), request(4, "2", ""));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"<c t='e'><v>#N/A</v></c>", "<c t='e'><f>1/0</f><v>#DIV/0!</v></c>", "<c><f>A2</f><v/></c>"})
    void refusesACellWithoutAValue(String cell) throws IOException {
        assertFault(TokenFile.read(withRows("<row><c><v>1</v></c>" + cell + "</row>")), 2, "ttl", "Cell B2");
    }

    @Test
    void refusesAValueBesideTheTable() throws IOException {
        assertFault(TokenFile.read(withRows("<row><c r='C2'><v>1</v></c></row>")), 2, null, "more cells");
    }

    @ParameterizedTest
    @ValueSource(strings = {"<c t='s'><v>2000000000</v></c>", "<c r='ZZZZZZ2'><v>1</v></c>", "<c>"})
    void refusesDamage(String cell) throws IOException {
        assertFault(TokenFile.read(withRows("<row>" + cell + "</row>")), null, null, "damaged");
    }

    @Test
    void namesFormatsThatItDoesNotRead() throws IOException {
        assertFault(TokenFile.read(HexFormat.of().parseHex("d0cf11e0a1b11ae100")), null, null, "old .xls");
        assertFault(TokenFile.read(zip(Map.of("META-INF/manifest.xml", "<m/>"))), null, null, ".ods");
        assertFault(TokenFile.read(zip(Map.of("tokens.csv", "name"))), null, null, "not an .xlsx");
    }

    @Test
    void holdsItsLimits() throws IOException {
        assertTooLarge(withRows(" ".repeat(51 << 20)), "unpacks to more than 50 MB");
        assertTooLarge(withRows("<row><c r='XFD2'/></row>".repeat(20_000)), "distant cells");
        assertTooLarge(withRows("<row><c><v>1</v></c></row>".repeat(Limits.TOKENS_PER_BATCH + 1)), "50,000 rows");
    }

    @Property(seed = "7", tries = 200)
    void anyCorruptionGivesRowsOrFaults(@ForAll @IntRange int place, @ForAll byte value) throws IOException {
        byte[] content = withRows("<row><c><v>1</v></c></row>");
        content[place % content.length] = value;
        TokenSheet sheet = TokenFile.read(content);
        assertThat(sheet.rows().size() + sheet.faults().size()).isPositive();
    }

    private static Worksheet list(Worksheet sheet, String name) {
        fill(sheet, 0, "name", "ttl");
        fill(sheet, 1, name, "1h");
        return sheet;
    }

    private static void fill(Worksheet sheet, int row, String... cells) {
        for (int i = 0; i < cells.length; i++) {
            sheet.value(row, i, cells[i]);
        }
    }

    private static byte[] written(Consumer<org.dhatim.fastexcel.Workbook> author) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (var book = new org.dhatim.fastexcel.Workbook(out, "test", "1.0")) {
            author.accept(book);
        }
        return out.toByteArray();
    }

    /** The least that makes a workbook, for cells that fastexcel does not write. */
    private static byte[] withRows(String rows) throws IOException {
        return zip(Map.of(
                "[Content_Types].xml", "<Types/>",
                "xl/workbook.xml", """
                <workbook xmlns:r='http://schemas.openxmlformats.org/officeDocument/2006/relationships'>
                <sheets><sheet name='Tokens' r:id='one'/></sheets></workbook>""",
                "xl/_rels/workbook.xml.rels",
                        "<Relationships><Relationship Id='one' Target='one.xml'/></Relationships>",
                "xl/one.xml", "<worksheet><sheetData>" + HEADER + rows + "</sheetData></worksheet>"));
    }

    private static byte[] zip(Map<String, String> parts) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(out)) {
            for (Map.Entry<String, String> part : new TreeMap<>(parts).entrySet()) {
                zip.putNextEntry(new ZipEntry(part.getKey()));
                zip.write(part.getValue().getBytes(UTF_8));
            }
        }
        return out.toByteArray();
    }
}
