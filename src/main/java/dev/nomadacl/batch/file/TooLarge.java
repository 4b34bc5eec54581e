package dev.nomadacl.batch.file;

import java.text.MessageFormat;
import java.util.Locale;
import org.springframework.http.HttpStatus;
import org.springframework.web.server.ResponseStatusException;

/** A file is past one of the stated limits. */
final class TooLarge extends ResponseStatusException {
    /** @param sentence has {0} where the limit goes */
    TooLarge(String sentence, long limit) {
        super(HttpStatus.CONTENT_TOO_LARGE, new MessageFormat(sentence, Locale.US).format(new Object[] {limit}));
    }
}
