package dev.nomadacl.batch.file;

import dev.nomadacl.change.Limits;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Reads requests for new tokens, in memory alone, since uploads may hold secrets. Past a limit it throws a
 * {@code ResponseStatusException} with status 413; anything else that is wrong becomes a fault. A large file takes
 * too long for the event loop.
 */
public final class TokenFile {
    private static final String NOT_UTF_8 =
            "The file is not UTF-8 text. Save it as UTF-8 (in Excel: Save As, \"CSV UTF-8\") or as an .xlsx workbook.";

    /** Markdown's fences come along when a list is copied from a ticket or a chat. */
    private static final Pattern FENCED = Pattern.compile("(?s)(\\s*+)```\\w*+(.*\\n)```\\s*+");

    private TokenFile() {}

    /** Reads CSV, TSV, xlsx, JSON or JSON Lines, told apart by content. */
    public static TokenSheet read(byte[] content) {
        if (content.length > Limits.REQUEST_BYTES) {
            throw new TooLarge("The file is larger than {0} MB.", Limits.REQUEST_BYTES >> 20);
        }
        return collect(sheet -> {
            if (Workbook.looksLike(content)) {
                Workbook.read(content, sheet);
            } else {
                readText(unfence(decode(content)), sheet);
            }
        });
    }

    /** Reads the {@code create} array of the API's JSON body. */
    public static TokenSheet fromJson(@Nullable JsonNode createArray) {
        return collect(sheet -> new JsonRows(sheet).addAll(createArray));
    }

    public static String template() {
        return """
                name,type,policies,roles,ttl,global,count,owner,note
                ci-runner-{n},client,readonly deploy,,8h,false,3,platform,Build agents
                dashboard,client,readonly,,24h,false,1,monitoring,
                """;
    }

    private static TokenSheet collect(Consumer<SheetBuilder> reader) {
        SheetBuilder sheet = new SheetBuilder();
        try {
            reader.accept(sheet);
        } catch (Unreadable stop) {
            sheet.fault(stop.row(), null, stop.sentence());
        }
        return sheet.build();
    }

    private static void readText(String text, SheetBuilder sheet) {
        if (JsonText.looksLike(text)) {
            JsonText.read(text, sheet);
        } else {
            DelimitedText.read(text, sheet);
        }
    }

    private static String unfence(String text) {
        Matcher fenced = FENCED.matcher(text);
        return fenced.matches() ? fenced.group(1) + fenced.group(2) : text;
    }

    private static String decode(byte[] content) {
        try (BOMInputStream in = BOMInputStream.builder()
                .setByteArray(content)
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get()) {
            Charset charset = in.hasBOM() ? Charset.forName(in.getBOMCharsetName()) : StandardCharsets.UTF_8;
            String text = charset.newDecoder()
                    .decode(ByteBuffer.wrap(in.readAllBytes()))
                    .toString();
            // Unmarked UTF-16 and UTF-32 decode without an error, to letters among NULs.
            if (text.lastIndexOf('\0', 3) >= 0) {
                throw new Unreadable(NOT_UTF_8);
            }
            return text;
        } catch (IOException malformed) {
            throw new Unreadable(NOT_UTF_8);
        }
    }
}
