package dev.nomadacl.batch.file;

import dev.nomadacl.text.Words;
import java.util.Set;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.exc.MismatchedInputException;
import tools.jackson.databind.json.JsonMapper;

/** An array of rows, an object that holds one under "create" or "items", or one row a line. */
final class JsonText {
    private static final int DEEPEST = 20;
    private static final int MOST_TOKENS = 2_500_000;
    private static final Set<String> LIST_KEYS = Set.of("create", "items");
    /** JSON behind a comment is still JSON, and gets its message. A bracket before a word starts a title, as in "[Draft] tokens". */
    private static final Pattern START =
            Pattern.compile("\\s*+(?:(?://|#|/\\*).*+\\s*+)*+(?:\\{|\\[\\s*+(?:null|(?!\\p{L})))");

    private static final JsonMapper MAPPER = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxNestingDepth(DEEPEST)
                            .maxTokenCount(MOST_TOKENS)
                            .build())
                    .build())
            .enable(DeserializationFeature.FAIL_ON_READING_DUP_TREE_KEY)
            .disable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();

    private JsonText() {}

    static boolean looksLike(String text) {
        return START.matcher(text).lookingAt();
    }

    static void read(String text, SheetBuilder sheet) {
        JsonRows rows = new JsonRows(sheet);
        try (JsonParser parser = MAPPER.createParser(text)) {
            while (parser.nextToken() != null) {
                int line = parser.currentTokenLocation().getLineNr();
                add(line, MAPPER.readTree(parser), rows, sheet);
            }
        } catch (StreamConstraintsException tooMuch) {
            throw new TooLarge(
                    "The JSON nests deeper than {0} levels, or its values are too many or too long.", DEEPEST);
        } catch (MismatchedInputException repeated) {
            throw stopAt(repeated.getLocation(), "An object has the same key twice");
        } catch (JacksonException malformed) {
            throw stopAt(malformed.getLocation(), "The JSON is not valid");
        }
    }

    private static void add(int line, JsonNode value, JsonRows rows, SheetBuilder sheet) {
        if (value.isArray()) {
            rows.addAll(value);
        } else if (LIST_KEYS.stream().anyMatch(value::has)) {
            value.forEachEntry((key, part) -> addPart(key, part, rows, sheet));
        } else {
            sheet.count(1);
            rows.add(line, value);
        }
    }

    private static void addPart(String key, JsonNode part, JsonRows rows, SheetBuilder sheet) {
        if (LIST_KEYS.contains(key)) {
            rows.addAll(part);
        } else if (key.equals("next") && !part.isNull()) {
            sheet.warn("This is one page of a longer list: the tokens on the other pages are not in it.");
        } else if (!key.equals("next") && !key.equals("total")) {
            sheet.warn("The key " + Words.quote(key) + " is ignored.");
        }
    }

    private static Unreadable stopAt(TokenStreamLocation place, String cause) {
        return new Unreadable(
                place.getLineNr(), cause + " at line " + place.getLineNr() + ", column " + place.getColumnNr() + ".");
    }
}
