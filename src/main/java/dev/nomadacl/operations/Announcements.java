package dev.nomadacl.operations;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.logging.LoggingSystemProperty;

/** News for whoever started the console: a bare line, or a log event where the output is JSON. */
public final class Announcements {
    private static final Logger LOG = LoggerFactory.getLogger(Announcements.class);

    private Announcements() {}

    public static void say(String news) {
        if (System.getProperty(LoggingSystemProperty.CONSOLE_STRUCTURED_FORMAT.getEnvironmentVariableName(), "")
                .isEmpty()) {
            System.out.println(news);
        } else {
            LOG.info(news);
        }
    }
}
