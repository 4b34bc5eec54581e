package dev.nomadacl.batch.file;

import com.fasterxml.aalto.stax.InputFactoryImpl;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collections;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.utils.SeekableInMemoryByteChannel;
import org.dhatim.fastexcel.reader.CellAddress;

/**
 * Measures a workbook before fastexcel opens it. The library has no limits of its own: it allocates up to any column
 * or shared string that a cell names, and compares each cell with every array formula.
 */
final class WorkbookSurvey {
    private static final int UNPACKED_BYTES = 50 << 20;
    private static final long MOST_STEPS = 200_000_000;
    private static final int MOST_SHEETS = 100;
    private static final int EXCEL_COLUMNS = 16_384;
    private static final XMLInputFactory XML = new InputFactoryImpl();

    static {
        XML.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    }

    private int unpacked;
    private long sheets;
    private long rows;
    private long cells;
    private long widest;
    private long arrayFormulas;
    private long sharedStrings;
    private long lastSharedString = -1;
    private boolean styles;
    private boolean uncalculated;
    private String cellType = "";
    private boolean awaitingResult;

    private WorkbookSurvey() {}

    static WorkbookSurvey of(byte[] content) throws IOException, XMLStreamException {
        WorkbookSurvey survey = new WorkbookSurvey();
        // The same zip reader as fastexcel's, so that both see the same entries.
        try (ZipFile zip = ZipFile.builder()
                .setSeekableByteChannel(new SeekableInMemoryByteChannel(content))
                .get()) {
            if (zip.getEntry("META-INF/manifest.xml") != null) {
                throw new Unreadable("This is an OpenDocument file, such as .ods." + Workbook.SAVE_AGAIN);
            }
            for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
                survey.scan(entry.getName(), survey.unpack(zip, entry));
            }
        }
        survey.judge();
        return survey;
    }

    /** fastexcel fails if it is asked for the formats of a workbook that has none. */
    boolean hasStyles() {
        return styles;
    }

    boolean hasUncalculatedFormulas() {
        return uncalculated;
    }

    private byte[] unpack(ZipFile zip, ZipArchiveEntry entry) throws IOException {
        try (InputStream in = zip.getInputStream(entry)) {
            byte[] part = in.readNBytes(UNPACKED_BYTES - unpacked + 1);
            unpacked += part.length;
            if (unpacked > UNPACKED_BYTES) {
                throw new TooLarge("The workbook unpacks to more than {0} MB.", UNPACKED_BYTES >> 20);
            }
            return part;
        }
    }

    private void scan(String name, byte[] part) throws XMLStreamException {
        try {
            XMLStreamReader xml = XML.createXMLStreamReader(new ByteArrayInputStream(part));
            while (xml.hasNext()) {
                if (xml.next() == XMLStreamReader.START_ELEMENT) {
                    note(xml);
                } else if (awaitingResult
                        && xml.isEndElement()
                        && xml.getLocalName().equals("c")) {
                    uncalculated = true;
                }
            }
        } catch (XMLStreamException notXml) {
            // Pictures and printer settings are parts too.
            if (name.endsWith(".xml") || !cellType.isEmpty()) {
                throw notXml;
            }
        }
        cellType = "";
    }

    private void note(XMLStreamReader xml) throws XMLStreamException {
        switch (xml.getLocalName()) {
            case "styleSheet" -> styles = true;
            case "sheet" -> sheets++;
            case "si" -> sharedStrings++;
            case "row" -> rows++;
            case "c" -> noteCell(xml);
            case "f" -> noteFormula(xml);
            case "v" -> noteValue(xml.getElementText());
            default -> {}
        }
    }

    private void noteCell(XMLStreamReader xml) {
        cells++;
        awaitingResult = false;
        String type = xml.getAttributeValue(null, "t");
        cellType = type == null ? "n" : type;
        String address = xml.getAttributeValue(null, "r");
        if (address != null) {
            widest = Math.max(widest, new CellAddress(address).getColumn());
        }
    }

    private void noteFormula(XMLStreamReader xml) {
        awaitingResult = !cellType.isEmpty() && !cellType.equals("str");
        if ("array".equals(xml.getAttributeValue(null, "t"))) {
            arrayFormulas++;
        }
    }

    private void noteValue(String value) {
        awaitingResult &= value.isEmpty();
        if (cellType.equals("s") && !value.isEmpty()) {
            lastSharedString = Math.max(lastSharedString, Long.parseLong(value));
        }
    }

    private void judge() throws IOException {
        if (lastSharedString >= sharedStrings || widest >= EXCEL_COLUMNS) {
            throw new IOException("A cell points outside the workbook");
        }
        if (sheets > MOST_SHEETS || rows * widest + cells * arrayFormulas > MOST_STEPS) {
            throw new TooLarge(
                    "The workbook has more than {0} sheets, or too many distant cells or array formulas."
                            + " Copy the values to a new workbook, or save them as CSV UTF-8.",
                    MOST_SHEETS);
        }
    }
}
